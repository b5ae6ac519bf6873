//! Runs a game: waits for the player, the engine or the clock, and acts on whichever comes first.

use std::time::{Duration, Instant};

use crossbeam_channel::{after, at, bounded, never, select};

use super::command::{Command, HELP};
use super::console::{Console, News};
use super::explanation::explain;
use super::picture::{View, history};
use super::recall;
use super::saved::SaveFile;
use super::session::Session;
use super::start::{Setup, new_game};
use super::theme::Theme;
use crate::engine::{Engine, Event, Goal, Limits, Line, Report, Request, Search, Setting};
use crate::game::{Color, Move, Position};
use crate::record::Ending;
use crate::study::review::{Effort, ReviewJson};
use crate::tools::arena::Openings;
use crate::tools::jobs::on_interrupt;
use crate::tools::jobs::{Failure, Outcome};

/// Lets a person see one move's flips before the engine's reply. It is on nobody's clock.
const PAUSE: Duration = Duration::from_millis(400);
/// How often a running clock is drawn.
const TICK: Duration = Duration::from_millis(100);
const HINTS_LISTED: usize = 5;
const MISTAKES_LISTED: usize = 3;
const PAIRS_A_LINE: usize = 4;
const REVIEW_OFFER: &str = "Type review to see where the game was decided.";

type Refusal = String;

pub(crate) struct Host {
    session: Session,
    file: SaveFile,
    openings: Option<Openings>,
    earlier_games: u64,
    engine: Engine,
    /// For the engine's move on its turn, and for a hint on a person's.
    search: Option<Search>,
    move_time: Duration,
    theme: Theme,
    /// When the mover's clock starts; ahead during the pause.
    turn_start: Instant,
    pause: Duration,
    hints: Vec<Line>,
    news: News,
}

impl Host {
    pub(crate) fn new(
        Setup { session, mut file, openings, drawn }: Setup,
        engine: Engine,
        move_time: Duration,
        theme: Theme,
    ) -> Outcome<Host> {
        file.follow(&session).map_err(Failure::refused)?;
        let (earlier_games, search, pause, hints) = Default::default();
        let notes = Vec::from_iter(drawn.map(|number| format!("Game {number} of the file.")));
        let news = News { notes, ..News::default() };
        let turn_start = Instant::now();
        Ok(Host {
            session,
            file,
            openings,
            earlier_games,
            engine,
            search,
            move_time,
            theme,
            turn_start,
            pause,
            hints,
            news,
        })
    }

    /// Returns when the player leaves.
    pub(crate) fn run<C: Console>(&mut self, console: &mut C) -> Outcome {
        let (interrupt, interrupted) = bounded(1);
        on_interrupt(move || _ = interrupt.try_send(()))?;
        self.pause = if C::IS_LIVE { PAUSE } else { Duration::ZERO };
        self.begin_turn();
        loop {
            self.keep_time();
            let is_engine_due = self.session.awaits_engine() && self.search.is_none();
            let news = std::mem::take(&mut self.news);
            let (session, thought) = (&self.session, self.turn_start.elapsed());
            console
                .show(&View { session, theme: self.theme, thought, hints: &self.hints }, news)?;

            let is_busy = is_engine_due || self.search.is_some();
            let events = if is_busy && !C::IS_LIVE { never() } else { console.events() };
            let searching = self.search.as_ref().map_or(never(), |it| it.events().clone());
            let pause_over = if is_engine_due { at(self.turn_start) } else { never() };
            let tick = if self.deadline().is_some() { after(TICK) } else { never() };
            select! {
                recv(interrupted) -> _ => return Err(Failure::Interrupted),
                recv(tick) -> _ => {}
                recv(pause_over) -> _ => self.think()?,
                recv(searching) -> event => match event {
                    Ok(Event::Progress(_)) => {}
                    Ok(Event::Done(report)) => self.take(report)?,
                    Err(_) => return Err(Failure::refused("the search thread failed")),
                },
                recv(events) -> event => {
                    let Ok(event) = event else { return Ok(()) };
                    let Some(line) = console.command(event, &self.session.game.position()) else {
                        continue;
                    };
                    self.news.answers_command = true;
                    self.keep_time();
                    match line.parse() {
                        Ok(Command::Quit) => return Ok(()),
                        command => {
                            let refusal = command.and_then(|command| self.obey(command)).err();
                            self.news.notes.extend(refusal.map(|cause| format!("error: {cause}")));
                        }
                    }
                }
            }
        }
    }

    /// The clocks stand while a person looks back.
    fn deadline(&self) -> Option<Instant> {
        let mover = self.session.game.mover().filter(|_| !self.session.game.is_looking_back())?;
        Some(self.turn_start + self.session.game.clock(mover)?.remaining)
    }

    fn keep_time(&mut self) {
        if self.deadline().is_some_and(|deadline| deadline <= Instant::now()) {
            self.session.game.lose(self.session.game.position().side_to_move(), Ending::Timeout);
            self.begin_turn();
        }
    }

    /// Follows every change of the position or of who is to move.
    fn begin_turn(&mut self) {
        self.search = None;
        self.hints.clear();
        self.record_change();
        if self.session.game.mover().is_none() && self.session.game.so_far().has_moves() {
            self.news.notes.push(REVIEW_OFFER.into());
        }
        let pause = if self.session.awaits_engine() { self.pause } else { Duration::ZERO };
        self.turn_start = Instant::now() + pause;
    }

    fn record_change(&mut self) {
        self.news.has_new_picture = true;
        let failure = self.file.follow(&self.session).err();
        self.news.notes.extend(failure.map(|cause| format!("error: {cause}")));
    }

    fn think(&mut self) -> Outcome {
        let position = self.session.game.position();
        let clock = self.session.game.clock(position.side_to_move());
        let move_time = clock.is_none().then_some(self.move_time);
        let limits = Limits { clock, move_time, ..Limits::default() };
        self.engine.configure(Setting::Level(self.session.level)).map_err(Failure::refused)?;
        self.turn_start = Instant::now();
        self.search = Some(self.engine.start(Request::new(position, Goal::Play).within(limits)));
        Ok(())
    }

    fn take(&mut self, report: Report) -> Outcome {
        self.keep_time();
        match (self.search.take(), report.best_move()) {
            (Some(_), Some(best)) if self.session.awaits_engine() => {
                self.play(best).map_err(Failure::refused)?;
            }
            (Some(_), Some(_)) => self.show_hints(report),
            _ => {}
        }
        Ok(())
    }

    fn show_hints(&mut self, report: Report) {
        let hint = |line: &Line| Some(format!("{} {}", line.moves.first()?, line.score));
        let best: Vec<String> = report.lines.iter().filter_map(hint).take(HINTS_LISTED).collect();
        self.news.notes.push(format!("Best: {} ({}).", best.join(", "), report.best().basis));
        self.news.has_new_picture = true;
        self.hints = report.lines;
    }

    /// Keeps on record the later moves that are about to be dropped, unless they are just the last two.
    fn notice_of_new_line(&self) -> Option<String> {
        let whole = self.session.game.whole();
        let is_long = whole.turns().len() > self.session.game.so_far().turns().len() + 2;
        let moves = recall::moves(whole).filter(|_| is_long)?;
        Some(format!("A new line. The earlier one: {moves}"))
    }

    fn play(&mut self, played: Move) -> Result<(), Refusal> {
        let side = self.session.game.position().side_to_move();
        let time = if self.session.game.is_looking_back() {
            Duration::ZERO
        } else {
            self.turn_start.elapsed()
        };
        let notice = self.notice_of_new_line();
        self.session.play(played, time).map_err(|cause| cause.to_string())?;
        self.news.notes.extend(notice);
        let mut note = match played {
            Move::Pass => format!("{side} passes."),
            _ => format!("{side} plays {played}."),
        };
        if self.session.game.position().side_to_move() == side {
            note += &format!(" {} has no move and passes.", side.opponent());
        }
        self.news.notes.push(note);
        self.begin_turn();
        Ok(())
    }

    /// The side to move, if a person plays it.
    fn chooser(&self) -> Result<Color, Refusal> {
        match self.session.game.mover() {
            None => {
                Err("the game is over; you can review, undo, save, start a new one or quit".into())
            }
            Some(side) if !self.session.awaits_person() => Err(format!("it is {side}'s turn")),
            Some(side) => Ok(side),
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        let position = self.session.game.position();
        match command {
            Command::Play(attempt) => {
                self.chooser()?;
                self.play(completed(attempt, &position))?;
            }
            Command::Hint => {
                if !self.session.is_paused {
                    self.chooser()?;
                }
                let limits = Limits { move_time: Some(self.move_time), ..Limits::default() };
                let request = Request::new(position, Goal::Analyze).within(limits);
                let lines = position.legal_moves().len();
                self.search = Some(self.engine.start(Request { lines, ..request }));
            }
            Command::Undo if self.session.undo() => self.begin_turn(),
            Command::Undo => return Err("there is no move of yours to undo".into()),
            Command::Redo if self.session.redo() => self.begin_turn(),
            Command::Redo => return Err("there is no move to redo".into()),
            Command::GoTo(number) => self.go_to(number)?,
            Command::Go if self.session.is_paused => {
                self.session.is_paused = false;
                self.begin_turn();
            }
            Command::Go => return Err("the engine is not waiting; `side` gives it a side".into()),
            Command::Review => self.review()?,
            Command::Rules => self.news.notes.push(explain(&position.rules())),
            Command::Resign => {
                let (side, notice) = (self.chooser()?, self.notice_of_new_line());
                self.session.game.lose(side, Ending::Resignation);
                self.news.notes.extend(notice);
                self.begin_turn();
            }
            Command::Side(seat) => {
                let awaited_engine = self.session.awaits_engine();
                (self.session.seat, self.session.is_paused) = (seat, false);
                if awaited_engine == self.session.awaits_engine() {
                    self.record_change();
                } else {
                    self.begin_turn();
                }
            }
            Command::Level(level) => {
                self.session.level = level;
                self.record_change();
            }
            Command::Theme(theme) => (self.theme, self.news.has_new_picture) = (theme, true),
            Command::Save { path, replaces } => {
                self.news.notes.push(self.file.save(&self.session, path, replaces)?);
            }
            Command::New => self.start_again(),
            Command::History => {
                let pairs = history(self.session.game.whole());
                let lines = pairs.chunks(PAIRS_A_LINE).map(|it| it.join(" ").trim_end().into());
                self.news
                    .notes
                    .extend(lines.chain(pairs.is_empty().then(|| "No moves yet.".into())));
            }
            Command::Help => self.news.notes.push(HELP.into()),
            Command::Quit => {}
        }
        Ok(())
    }

    fn go_to(&mut self, number: Option<u32>) -> Result<(), Refusal> {
        match number.map(|number| number.max(1)) {
            Some(number) => {
                let played = self.session.go_to(number);
                let played = played.ok_or(format!("the game has no move {number}"))?;
                let side = self.session.game.position().side_to_move();
                self.news.notes.push(format!("Move {number}, where {side} played {played}."));
            }
            None => self.session.go_to_end(),
        }
        self.begin_turn();
        Ok(())
    }

    fn review(&mut self) -> Result<(), Refusal> {
        let game = self.session.game.whole().clone();
        if self.deadline().is_some() || self.session.awaits_engine() {
            return Err("a review waits until no clock runs and the engine has moved".into());
        } else if game.moves().all(|played| played == Move::Pass) {
            return Err("there are no moves to review".into());
        }
        self.search = None;
        let review = self.engine.review(&game, Effort::default());
        self.news.notes.extend(ReviewJson::new(&review, None).summary(MISTAKES_LISTED));
        self.news.notes.push("goto N shows the board before move N.".into());
        Ok(())
    }

    fn start_again(&mut self) {
        let last = recall::arguments(&self.session, &self.file);
        self.news.notes.extend(last.map(|last| format!("A new game. The last one: {last}")));
        // The new game must not replace the last one in its file.
        self.file = SaveFile::default();
        self.earlier_games += 1;
        let rules = self.session.game.so_far().rules();
        self.session.restart(new_game(rules, &mut self.openings, self.earlier_games));
        self.engine.new_game_under(rules);
        self.begin_turn();
    }

    pub(crate) fn farewell(&self) -> String {
        recall::farewell(&self.session, &self.file)
    }
}

/// Under `one-way`, a square from which just one line can be flipped stands for that move.
fn completed(attempt: Move, position: &Position) -> Move {
    let mut here = position.legal_moves();
    here.retain(|legal| legal.square() == attempt.square());
    match (attempt, &here[..]) {
        (Move::Place(_), &[only]) => only,
        _ => attempt,
    }
}
