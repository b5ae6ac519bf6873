//! The line to the server, and the thread that logs in and then keeps reading, as the server demands.

use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};

use super::command::Command;
use super::message::{read_line, read_messages};
use super::terms::Login;
use crate::record::plain_text;

const MESSAGES_READ_AHEAD: usize = 64;

/// It has no way to be printed.
#[derive(Clone)]
pub(crate) struct Password(String);

impl Password {
    pub(crate) fn new(text: &str) -> Result<Password, &'static str> {
        match text {
            "" => Err("the password is empty"),
            _ if text.contains(char::is_control) => Err("the password must be one line of text"),
            _ => Ok(Password(text.into())),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Account {
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) login: Login,
    pub(crate) password: Password,
    /// The longest wait for an answer.
    pub(crate) timeout: Duration,
}

pub(super) enum Event {
    Connected(TcpStream),
    LoggedIn,
    /// The text of a message, and when it came.
    Heard(String, Instant),
    /// Always the last.
    Lost(io::Error),
    LoginRefused,
}

/// Dropping it hangs up.
pub(super) struct Connection {
    pub(super) events: Receiver<Event>,
    pub(super) stream: Option<TcpStream>,
}

impl Connection {
    pub(super) fn open(account: Account) -> io::Result<Connection> {
        let (sender, events) = bounded(MESSAGES_READ_AHEAD);
        thread::Builder::new().name("ggs".into()).spawn(move || {
            if let Err(error) = listen(&account, &sender) {
                drop(sender.send(Event::Lost(error)));
            }
        })?;
        Ok(Connection { events, stream: None })
    }

    pub(super) fn send(&mut self, command: &Command) -> io::Result<()> {
        self.stream.as_ref().map_or(Ok(()), |stream| say(stream, &command.to_string()))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.stream.iter().for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
    }
}

fn say(mut stream: &TcpStream, line: &str) -> io::Result<()> {
    log::debug!("< {line}");
    stream.write_all(format!("{line}\n").as_bytes())
}

fn connect(account: &Account) -> io::Result<TcpStream> {
    let mut stream = Err(io::Error::other("the host has no address"));
    for address in (account.host.as_str(), account.port).to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, account.timeout));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(account.timeout))?;
    Ok(stream)
}

fn listen(account: &Account, events: &Sender<Event>) -> io::Result<()> {
    let pass_on = |event| events.send(event).map_err(|_| io::Error::other("nobody listens"));
    let mut stream = connect(account)?;
    pass_on(Event::Connected(stream.try_clone()?))?;
    let mut source = BufReader::new(stream.try_clone()?);
    // Nothing of this is logged, in case the server repeats the password.
    let mut answers = 0;
    loop {
        let line = read_line(&mut source)?;
        let answer = match answers {
            0 if line.starts_with(": Enter login") => account.login.to_string(),
            1 if line.starts_with(": Enter your password") => account.password.0.clone(),
            _ if line.starts_with(": Enter login") => return pass_on(Event::LoginRefused),
            2 if !line.starts_with(": ERR") && !line.is_empty() => break,
            _ => continue,
        };
        stream.write_all(format!("{answer}\n").as_bytes())?;
        answers += 1;
    }
    pass_on(Event::LoggedIn)?;
    read_messages(&mut source, |text| {
        text.split('\n').for_each(|line| log::debug!("> {}", plain_text(line)));
        pass_on(Event::Heard(text, Instant::now()))
    })
}
