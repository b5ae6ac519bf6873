//! Opening the board in a browser without showing its token.
//!
//! Any user of the computer can read a process's arguments. So, as with Jupyter, the browser is given
//! a private file that leads on to the address.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use crossbeam_channel::Receiver;

use crate::tools::jobs::warn;

/// Long enough for a slow browser to start.
const PATIENCE: Duration = Duration::from_secs(120);
const UNOPENED: &str = "open the address in a browser";

/// Returns at once. The file is made in `folder`, and is deleted once `visits` tells of one.
pub(crate) fn open_in_browser(address: &str, folder: &Path, visits: Receiver<()>) {
    let file = match signpost(address, folder) {
        Ok(file) => file,
        Err(error) => return warn(format!("{}: {error}; {UNOPENED}", folder.display())),
    };
    let path = file.to_path_buf();
    // The opener may not return until the browser is closed.
    std::thread::spawn(move || {
        if open::that(path).is_err() {
            warn(format!("no browser could be started; {UNOPENED}"));
        }
    });
    std::thread::spawn(move || drop((visits.recv_timeout(PATIENCE), file)));
}

fn signpost(address: &str, folder: &Path) -> io::Result<tempfile::TempPath> {
    let mut file = tempfile::Builder::new().prefix(".open-").suffix(".html").tempfile_in(folder)?;
    // Some file systems, such as those of memory sticks, keep no permissions.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&file.as_file().metadata()?) & 0o077 != 0 {
        return Err(io::Error::other("no file can be private here"));
    }
    write!(
        file,
        "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<meta http-equiv=\"refresh\" content=\"0;url={address}\">\n\
         <title>Outflank</title>\n<a href=\"{address}\">Go to the board</a>\n"
    )?;
    Ok(file.into_temp_path())
}
