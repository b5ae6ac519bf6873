//! What every function does on its way in and out: checking pointers, and reporting errors.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use outflank::{EngineError, EngineErrorKind};

/// How a call went. After an error nothing has changed, and `outflank_last_error` has the cause.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// All is well.
    Ok = 0,
    /// A pointer that is needed is null.
    NullPointer = 1,
    /// The words are no rule set.
    BadRules = 2,
    /// The text is no position.
    BadPosition = 3,
    /// A move is unreadable or illegal.
    BadMove = 4,
    /// No option has this name.
    UnknownOption = 5,
    /// A value is malformed or out of range, or asks for more memory than there is.
    BadValue = 6,
    /// Weights or a book are missing, damaged or of another kind.
    BadFile = 7,
    /// Another call is using the engine.
    Busy = 8,
    /// The system would not start a thread.
    NoThread = 9,
    /// A fault in the library. Free the engine, and make another.
    Internal = 10,
}

pub(crate) struct Error(Status, String);

pub(crate) type Outcome<T = ()> = Result<T, Error>;

impl Status {
    pub(crate) fn because(self, cause: impl Display) -> Error {
        Error(self, cause.to_string())
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Error {
        let status = match error.kind() {
            EngineErrorKind::UnknownOption => Status::UnknownOption,
            EngineErrorKind::BadFile => Status::BadFile,
            EngineErrorKind::Thread => Status::NoThread,
            _ => Status::BadValue,
        };
        status.because(error)
    }
}

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

/// The cause of this thread's last error, or "". The text lasts until the thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a function, and turns its error or its panic into a status.
pub(crate) fn guarded(body: impl FnOnce() -> Outcome) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Status::Internal.because(format!("internal error: {cause}")))
    });
    let Err(Error(status, cause)) = outcome else { return Status::Ok };
    let cause = CString::new(cause.replace('\0', " ")).unwrap_or_default();
    // A thread that is ending has no place for the text.
    _ = LAST_ERROR.try_with(|last| last.replace(cause));
    status
}

pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| Status::NullPointer.because(format!("`{name}` is a null pointer")))
}

/// # Safety
///
/// `pointer` is null, or a string that outlives the call.
pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    required(Some(pointer).filter(|pointer| !pointer.is_null()), name)?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| Status::BadValue.because(format!("`{name}` is not UTF-8")))
}

/// The body of a function that hands out a new object through `made`.
pub(crate) fn hand_out<T>(
    made: Option<&mut MaybeUninit<*mut T>>,
    make: impl FnOnce() -> Outcome<T>,
) -> Status {
    guarded(|| {
        let made = required(made, "made")?.write(std::ptr::null_mut());
        *made = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

/// The body of a function that frees an object.
pub(crate) fn release<T>(object: Option<Box<T>>) {
    _ = catch_unwind(AssertUnwindSafe(|| drop(object)));
}

/// `text` and zero bytes after it.
pub(crate) fn padded<const SIZE: usize>(text: impl Display) -> [c_char; SIZE] {
    let mut array = [0; SIZE];
    let text = text.to_string();
    array[..SIZE - 1].iter_mut().zip(text.bytes()).for_each(|(to, from)| *to = from as c_char);
    array
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        let count = 3;
        assert_eq!(guarded(|| panic!("{count} discs\0too many")), Status::Internal);
        // SAFETY: the text lasts until this thread's next error.
        let message = unsafe { text(outflank_last_error(), "message") };
        assert_eq!(message.ok(), Some("internal error: 3 discs too many"));
    }
}
