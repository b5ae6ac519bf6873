//! Who may ask: only a page that has this server's own address, with its token.

use hyper::HeaderMap;
use hyper::header::{HOST, HeaderValue, ORIGIN};

pub(super) struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub(super) fn new(port: u16) -> Result<Guard, getrandom::Error> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)?;
        Ok(Guard { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub(super) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// The path below the token, or why the request is refused.
    pub(super) fn admit<'a>(
        &self,
        headers: &HeaderMap,
        path: &'a str,
    ) -> Result<&'a str, &'static str> {
        // Another site can have its own name lead here, but cannot then hide that name.
        let host = headers.get(HOST).and_then(|host| host.to_str().ok());
        let host = host.filter(|host| self.is_own(host)).ok_or("the Host is not this board's")?;
        let is_own = |origin: &HeaderValue| *origin == format!("http://{host}");
        if !headers.get_all(ORIGIN).iter().all(is_own) {
            return Err("the Origin is not this board's");
        }
        match path.strip_prefix('/').and_then(|path| path.split_once('/')) {
            Some((token, rest)) if self.is_token(token) => Ok(rest),
            _ => Err("open the whole address that `outflank board` printed, with its token"),
        }
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(self.port)
    }

    /// Looks at every byte, so that the time taken does not tell how much of a guess was right.
    fn is_token(&self, guess: &str) -> bool {
        let differences = guess.bytes().zip(self.token.bytes()).map(|(one, other)| one ^ other);
        guess.len() == self.token.len() && differences.fold(0, |all, one| all | one) == 0
    }
}
