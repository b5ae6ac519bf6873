//! The engine, and its searches.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, OnceLock, TryLockError};
use std::thread::{self, Thread};
use std::time::Duration;

use outflank::{Clock, Limits, Setting};

use crate::boundary::{Outcome, Status, guarded, hand_out, release, required, text};
use crate::position::Position;
use crate::report::Report;

/// An engine with its options and its table. It searches on a thread of its own, so it needs
/// little of the caller's stack. Any thread may use it, but one at a time.
pub struct Engine(Mutex<outflank::Engine>);

/// A signal that ends searches. Once given it lasts, and ends each later search that is handed it.
pub struct Stop(outflank::Stop);

/// What a search is for.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Goal {
    /// Score the best moves at full strength, until a limit or a proof is reached.
    Analyze = 0,
    /// Choose a move in a game: the book and the option `Level` apply.
    Play = 1,
    /// Prove the exact score.
    Solve = 2,
    /// Prove win, draw or loss.
    Wld = 3,
}

/// Hears of an iteration that has finished, on the thread that called the search. The report lasts
/// for the call. It returns true to end the search, and must not leave by an exception or a jump.
pub type Progress =
    Option<unsafe extern "C" fn(report: *const Report, context: *mut c_void) -> bool>;

/// How to search. Set it to zero and fill in what is wanted: a limit of 0 is no limit.
#[repr(C)]
pub struct Request {
    /// An `OutflankGoal`.
    goal: u32,
    /// How many of the best moves get a line; 0 stands for 1, and more than there are for all.
    lines: u32,
    /// The deepest iteration, in plies.
    depth: u32,
    /// The most nodes to visit.
    nodes: u64,
    /// The time to search for.
    seconds: f64,
    /// What the mover's clock has left, of which the engine takes a share.
    clock_seconds: f64,
    /// What that clock gains with each move.
    increment_seconds: f64,
    /// May be null. It must not be freed before the search has returned.
    stop: *const Stop,
    /// May be null.
    progress: Progress,
    /// Is passed to `progress`.
    context: *mut c_void,
}

fn time(seconds: f64, name: &str) -> Outcome<Option<Duration>> {
    let time = Duration::try_from_secs_f64(seconds).map_err(|_| {
        Status::BadValue
            .because(format!("`{name}` cannot be {seconds}: expected 0 or more seconds"))
    })?;
    Ok((seconds > 0.0).then_some(time))
}

impl Request {
    fn of(&self, position: outflank::Position) -> Outcome<outflank::Request> {
        let goals = [
            (Goal::Analyze, outflank::Goal::Analyze),
            (Goal::Play, outflank::Goal::Play),
            (Goal::Solve, outflank::Goal::Solve),
            (Goal::Wld, outflank::Goal::Wld),
        ];
        let goal = goals.into_iter().find(|&(number, _)| number as u32 == self.goal);
        let unknown = || Status::BadValue.because(format!("`goal` cannot be {}", self.goal));
        let increment = time(self.increment_seconds, "increment_seconds")?.unwrap_or_default();
        let mut limits = Limits::default();
        limits.depth = Some(self.depth).filter(|&depth| depth > 0);
        limits.nodes = Some(self.nodes).filter(|&nodes| nodes > 0);
        limits.move_time = time(self.seconds, "seconds")?;
        let left = time(self.clock_seconds, "clock_seconds")?;
        // With an increment there is a clock, even if it has run down to zero.
        let has_clock = left.is_some() || !increment.is_zero();
        limits.clock = has_clock.then(|| Clock::new(left.unwrap_or_default(), increment));
        let mut request = outflank::Request::new(position, goal.ok_or_else(unknown)?.1);
        (request.limits, request.lines) = (limits, self.lines.max(1) as usize);
        Ok(request)
    }
}

/// Waiting for another call would never end if this one comes from its `progress`.
fn borrowed(engine: Option<&Engine>) -> Outcome<MutexGuard<'_, outflank::Engine>> {
    required(engine, "engine")?.0.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Status::Busy.because("another call is using the engine"),
        TryLockError::Poisoned(_) => Status::Internal.because("the engine failed earlier"),
    })
}

/// An error if the engine has loaded weights for other rules.
fn checked(
    engine: &mut outflank::Engine,
    position: Option<&Position>,
) -> Outcome<outflank::Position> {
    let position = required(position, "position")?.0;
    engine.ask(move |engine| engine.weights().check(position.rules()))?;
    Ok(position)
}

/// Makes an engine with the default options: one thread, a table of 128 MB and full strength.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_new(made: Option<&mut MaybeUninit<*mut Engine>>) -> Status {
    // Waiting for a search makes Rust note the calling thread. For C's main thread it never frees
    // that note, and keeps only a pointer into its middle, which Valgrind would report as a leak.
    static FIRST_CALLER: OnceLock<Thread> = OnceLock::new();
    hand_out(made, || {
        FIRST_CALLER.get_or_init(thread::current);
        Ok(Engine(outflank::Engine::new()?.into()))
    })
}

/// Frees an engine, which may be null. No call may be using it.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_free(engine: Option<Box<Engine>>) {
    release(engine);
}

/// Sets an option, such as "Threads", "Hash", "Level", "Seed", "OwnBook", "BookFile" or "EvalFile".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_engine_set(
    engine: Option<&Engine>,
    name: *const c_char,
    value: *const c_char,
) -> Status {
    guarded(|| {
        // SAFETY: the header asks for valid strings.
        let (name, value) = unsafe { (text(name, "name")?, text(value, "value")?) };
        Ok(borrowed(engine)?.configure(Setting::parse(name, value)?)?)
    })
}

/// Forgets all that earlier searches left behind, and makes the threads and the memory ready.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_new_game(engine: Option<&Engine>) -> Status {
    guarded(|| borrowed(engine).map(|mut engine| engine.new_game()))
}

/// Puts in `score` the bare evaluation for the side to move, or the result of a finished game.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_evaluate(
    engine: Option<&Engine>,
    position: Option<&Position>,
    score: Option<&mut MaybeUninit<f64>>,
) -> Status {
    guarded(|| {
        let mut engine = borrowed(engine)?;
        let position = checked(&mut engine, position)?;
        required(score, "score")?.write(engine.evaluate(&position).discs());
        Ok(())
    })
}

/// Searches until a limit, a proof or a stop, and hands out the best result so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_engine_search(
    engine: Option<&Engine>,
    position: *const Position,
    request: *const Request,
    made: Option<&mut MaybeUninit<*mut Report>>,
) -> Status {
    hand_out(made, || {
        let mut engine = borrowed(engine)?;
        // SAFETY: the header asks for valid pointers. All is copied before `progress` can change it.
        let (search, outer, progress, context) = unsafe {
            let request = required(request.as_ref(), "request")?;
            let search = request.of(checked(&mut engine, position.as_ref())?)?;
            let outer = request.stop.as_ref().map(|stop| stop.0.clone()).unwrap_or_default();
            (search, outer, request.progress, request.context)
        };
        // `progress` ends this search alone, and leaves the caller's signal as it is.
        let stop = outflank::Stop::when(move || outer.is_stopped());
        let report = engine.search_with(&search, &stop, |report| {
            let tell = progress.filter(|_| !stop.is_stopped());
            // SAFETY: the caller gave the function and its context to be called so.
            if tell.is_some_and(|tell| unsafe { tell(&Report::from(report), context) }) {
                stop.stop();
            }
        });
        Ok(Report::from(&report))
    })
}

/// Makes a signal that has not been given yet.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_stop_new(made: Option<&mut MaybeUninit<*mut Stop>>) -> Status {
    hand_out(made, || Ok(Stop(outflank::Stop::new())))
}

/// Gives the signal, from any thread. Its searches end within a few milliseconds.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_stop_signal(stop: Option<&Stop>) -> Status {
    guarded(|| required(stop, "stop").map(|stop| stop.0.stop()))
}

/// Frees a signal, which may be null.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_stop_free(stop: Option<Box<Stop>>) {
    release(stop);
}
