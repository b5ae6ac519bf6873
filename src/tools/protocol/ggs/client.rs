//! What to do about each message. Nothing here reaches the network, the engine or a file.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use super::command::{Command, Id};
use super::message::{End, Message, Snapshot, Stored};
use super::table::Table;
use super::terms::{Conditions, Login, Offer};
use crate::engine::{Clock, Line};
use crate::game::{Position, quoted};
use crate::record::Game;

/// No more games or complaints than this are kept, whatever the server sends.
const MOST_KEPT: usize = 64;
/// An account keeps its settings, so each one that matters is set at every login.
const SETTINGS: [&str; 5] = [
    "vt100 -",
    "verbose -news -faq -help -ack",
    "tell /os vt100 -",
    // Boards and clocks with each move.
    "tell /os client -",
    // The network's delay is not charged to our clock.
    "tell /os trust +",
];
/// Parts of the errors that follow from asking again, or from an answer that comes too late.
const ROUTINE_ERRORS: [&str; 4] =
    ["already pending", "request '", "match '", "open value is too low"];

pub(super) enum Action {
    Send(Command),
    Save(Box<Game>),
    Tell(String),
    Warn(String),
    /// The run cannot go on.
    Fail(String),
}

pub(super) struct Client {
    login: Login,
    conditions: Conditions,
    tables: BTreeMap<Id, Table>,
    /// Games that were broken off, and may be resumed under any number.
    adjourned: Vec<Table>,
    /// The game and the ply at which we last asked to be shown a game again.
    last_doubt: Option<(Id, usize)>,
    /// Those since the last game began, which are not repeated.
    complaints: BTreeSet<String>,
    /// Matches won, lost and drawn.
    score: [u64; 3],
    is_leaving: bool,
    /// What is yet to be done.
    pub(super) actions: Vec<Action>,
}

impl Client {
    pub(super) fn new(login: Login, conditions: Conditions) -> Client {
        Client {
            login,
            conditions,
            tables: BTreeMap::new(),
            adjourned: Vec::new(),
            last_doubt: None,
            complaints: BTreeSet::new(),
            score: [0; 3],
            is_leaving: false,
            actions: Vec::new(),
        }
    }

    fn send(&mut self, command: Command) {
        self.actions.push(Action::Send(command));
    }

    fn complain(&mut self, complaint: String) {
        if self.complaints.len() < MOST_KEPT && self.complaints.insert(complaint.clone()) {
            self.actions.push(Action::Warn(complaint));
        }
    }

    pub(super) fn logged_in(&mut self) {
        let Conditions { rated, .. } = self.conditions;
        let rated = if rated { "tell /os rated +" } else { "tell /os rated -" };
        let open = if self.conditions.is_open() { "tell /os open 1" } else { "tell /os open 0" };
        let settings = SETTINGS.into_iter().chain([rated, open]).map(Command::Set);
        let entries = self.conditions.tournaments.iter().copied().map(Command::JoinTournament);
        self.actions.extend(settings.chain(entries).map(Action::Send));
        self.poll();
    }

    /// Asks what we are playing. The answer brings back a game that was missed, or if there is none,
    /// leads to asking for one.
    pub(super) fn poll(&mut self) {
        self.send(Command::ListMatches(self.login.clone()));
    }

    /// Takes no more matches.
    pub(super) fn leave(&mut self) {
        self.is_leaving = true;
    }

    pub(super) fn is_playing(&self) -> bool {
        !self.tables.is_empty()
    }

    pub(super) fn is_done(&self) -> bool {
        self.is_leaving && !self.is_playing()
    }

    pub(super) fn disconnected(&mut self) {
        self.close_tables(|_| true);
    }

    /// Saves every game that is left, as far as it got.
    pub(super) fn quit(&mut self) {
        self.disconnected();
        self.give_up_adjourned(0);
    }

    pub(super) fn hear(&mut self, text: &str, at: Instant) {
        match Message::parse(text) {
            Ok(Message::Request(id, offer)) => self.answer(id, &offer),
            Ok(Message::Join(shown)) => self.join(&shown, at),
            Ok(Message::Update(shown)) => {
                let table = self.tables.get_mut(&shown.id).filter(|table| !table.is_stale);
                if table.is_some_and(|table| table.update(&shown, &self.login, at).is_err()) {
                    self.doubt(shown.id, "the server's move does not lead to its board");
                }
            }
            Ok(Message::Unplayable(id, game_type, names)) => {
                if names.iter().any(|name| self.login.is(name)) {
                    self.complain(format!("resigning {id}: the engine cannot play {game_type}"));
                    self.send(Command::Resign(id));
                }
            }
            Ok(Message::Timeout(id)) => {
                self.tables.entry(id).and_modify(|table| table.has_timeout = true);
            }
            Ok(Message::MoveRefused(id, why)) => {
                self.tables.entry(id).and_modify(|table| table.answered = None);
                self.doubt(id, &format!("the server refused our move: {}", quoted(&why)));
            }
            Ok(Message::GameEnded(end)) => self.finish_game(&end),
            Ok(Message::MatchEnded(end)) => self.finish_match(&end),
            Ok(Message::Matches(ids)) => self.check_matches(&ids),
            Ok(Message::Stored(stored)) => self.seek(&stored),
            Ok(Message::Error(why)) => self.note_error(&why),
            Ok(Message::Director(words)) => {
                self.actions.push(Action::Tell(format!("/td: {words}")))
            }
            Ok(Message::Other) => {}
            Err(why) => match text.split_whitespace().nth(2).and_then(|id| id.parse().ok()) {
                Some(id) if self.tables.contains_key(&id) => self.doubt(id, &why),
                _ => self.complain(why),
            },
        }
    }

    fn note_error(&mut self, why: &str) {
        if why.contains("you are not registered") {
            let failure = format!("--rated needs a registered name, and {} is not", self.login);
            self.actions.extend(self.conditions.rated.then_some(Action::Fail(failure)));
        } else if !ROUTINE_ERRORS.iter().any(|routine| why.contains(routine)) {
            self.complain(format!("the server says {}", quoted(why)));
        }
    }

    fn answer(&mut self, id: Id, offer: &Offer) {
        if !self.login.is(&offer.to) || self.login.is(&offer.from) {
            return;
        }
        let is_busy = self.is_leaving || self.is_playing();
        match self.conditions.objection(offer).or(is_busy.then_some("a match is under way")) {
            None => self.send(Command::Accept(id)),
            Some(why) => {
                let Offer { from, game_type, .. } = offer;
                self.actions.push(Action::Tell(format!("declined {game_type} with {from}: {why}")));
                self.send(Command::Decline(id));
            }
        }
    }

    fn check_matches(&mut self, listed: &[Id]) {
        self.close_tables(|id| !listed.contains(&id.of_match()));
        for &listed in listed.iter().take(MOST_KEPT) {
            let mut games = self.tables.iter().filter(|(id, _)| id.of_match() == listed).peekable();
            if games.peek().is_none() || games.any(|(_, table)| table.is_stale) {
                self.send(Command::Show(listed));
            }
        }
        if listed.is_empty() && self.conditions.is_open() {
            self.send(Command::ListStored);
        }
    }

    /// Asks to resume the stored matches, and then for a new one. The first to start withdraws the rest.
    fn seek(&mut self, stored: &[Stored]) {
        if self.is_leaving || self.is_playing() {
            return;
        }
        for Stored { id, players: [first, second], game_type } in stored.iter().take(MOST_KEPT) {
            let opponent = if self.login.is(first) { second } else { first };
            if self.conditions.bar(opponent, *game_type).is_none() {
                self.send(Command::Resume(*id));
            }
        }
        let Conditions { ask: Some((game_type, clock)), ref opponents, .. } = self.conditions
        else {
            return;
        };
        let anyone = opponents.is_empty().then_some(None);
        let asked = opponents.iter().cloned().map(Some).chain(anyone);
        self.actions.extend(asked.map(|name| Action::Send(Command::Ask(game_type, clock, name))));
    }

    fn join(&mut self, shown: &Snapshot, at: Instant) {
        let id = shown.id;
        let mut table = match Table::join(shown, &self.login, at) {
            Some(Ok(table)) if self.tables.len() < MOST_KEPT => table,
            Some(Err(())) => return self.doubt(id, "the server's moves do not lead to its board"),
            _ => return,
        };
        if let Some(earlier) = self.tables.remove(&id) {
            // Our move may be on its way.
            table.answered = earlier.answered.filter(|&plies| plies == table.plies());
            (table.saved, table.has_timeout) = (earlier.saved, earlier.has_timeout);
        } else {
            if let Some(index) = self.adjourned.iter().position(|earlier| table.resumes(earlier)) {
                let earlier = self.adjourned.remove(index);
                (table.saved, table.has_timeout) = (earlier.saved, earlier.has_timeout);
            }
            let [black, white] = shown.now.seats.each_ref().map(|seat| &seat.name);
            let verb = if shown.plies == 0 { "begins" } else { "goes on" };
            let news = format!("game {id} {verb}: {}, {black} and {white}", table.game_type);
            self.actions.push(Action::Tell(news));
            self.complaints.clear();
            self.last_doubt = None;
        }
        self.tables.insert(id, table);
    }

    /// Has the game shown again: at once, or if that has not helped, at the next poll.
    fn doubt(&mut self, id: Id, why: &str) {
        self.complain(format!("game {id}: {why}"));
        let table = self.tables.get_mut(&id);
        let place = (id, table.as_ref().map_or(0, |table| table.plies()));
        table.into_iter().for_each(|table| table.is_stale = true);
        if self.last_doubt.replace(place) != Some(place) {
            self.send(Command::Show(id));
        }
    }

    fn finish_game(&mut self, end: &End) {
        if let Some(table) = self.tables.get_mut(&end.id).filter(|_| end.lead.is_some()) {
            table.finish(end);
            self.actions.extend(table.take_unsaved().map(|game| Action::Save(game.into())));
        }
    }

    fn finish_match(&mut self, end: &End) {
        let Some(side) = end.players.iter().position(|name| self.login.is(name)) else { return };
        self.finish_game(end);
        self.close_tables(|id| id.of_match() == end.id);
        let (id, opponent) = (end.id, &end.players[1 - side]);
        let news = match end.lead.map(|lead| if side == 0 { lead } else { 0.0 - lead }) {
            None => format!("match {id} with {opponent} is broken off"),
            Some(lead) => {
                self.adjourned.retain(|table| table.saved.is_none());
                self.score[if lead > 0.0 {
                    0
                } else if lead < 0.0 {
                    1
                } else {
                    2
                }] += 1;
                let [won, lost, drawn] = self.score;
                self.is_leaving |= self.conditions.matches == Some(won + lost + drawn);
                format!(
                    "match {id} with {opponent}: {lead:+.2}; {won} won, {lost} lost, {drawn} drawn"
                )
            }
        };
        self.actions.push(Action::Tell(news));
        self.poll();
    }

    /// Saves those of the games that were played out, and keeps all in case their match goes on.
    fn close_tables(&mut self, is_closed: impl Fn(Id) -> bool) {
        for id in Vec::from_iter(self.tables.keys().copied().filter(|&id| is_closed(id))) {
            let Some(mut table) = self.tables.remove(&id) else { continue };
            if table.game.position().is_over() {
                self.actions.extend(table.take_unsaved().map(|game| Action::Save(game.into())));
            }
            self.adjourned.push(table);
        }
        self.give_up_adjourned(MOST_KEPT);
    }

    /// Saves all but the last `kept` of the adjourned games.
    fn give_up_adjourned(&mut self, kept: usize) {
        let oldest = self.adjourned.drain(..self.adjourned.len().saturating_sub(kept));
        let games = oldest.filter(|table| table.plies() > 0).filter_map(|mut it| it.take_unsaved());
        self.actions.extend(games.map(|game| Action::Save(game.into())));
    }

    /// The game whose move is most urgent, and the clock to search it by.
    ///
    /// In a synchro match we are to move in one game at a time. A tournament may start a second
    /// match, and then each gets its share of the shortest clock, since one waits for the other.
    pub(super) fn due(&self) -> Option<(Id, Position, Clock)> {
        let due = self.tables.iter().filter(|(_, table)| table.is_due());
        let (&id, table) = due.min_by_key(|(_, table)| table.clock().remaining)?;
        let mut clock = table.clock();
        let others = self.tables.iter().filter(|(other, _)| other.of_match() != id.of_match());
        if let Some(shortest) = others.map(|(_, other)| other.clock().remaining).min() {
            clock = Clock::new(clock.remaining.min(shortest) / self.matches(), Default::default());
        }
        Some((id, table.game.position(), clock))
    }

    pub(super) fn matches(&self) -> u32 {
        BTreeSet::from_iter(self.tables.keys().map(|id| id.of_match())).len() as u32
    }

    /// Whether the move in this position is still wanted.
    pub(super) fn awaits(&self, id: Id, position: Position) -> bool {
        self.tables
            .get(&id)
            .is_some_and(|table| table.is_due() && table.game.position() == position)
    }

    /// What to think about meanwhile: the game in which our next move will be, which in a synchro
    /// match is the one that is behind.
    pub(super) fn upcoming(&self) -> Option<Position> {
        let running = self.tables.values().filter(|table| table.is_running());
        let table = running.min_by_key(|table| table.plies())?;
        Some(table.expected.unwrap_or(table.game.position())).filter(|it| !it.is_over())
    }

    /// Sends the first move of `line`. Its score is also our bid, in a komi game.
    pub(super) fn play(&mut self, id: Id, line: &Line) {
        let (Some(table), Some(&played)) = (self.tables.get_mut(&id), line.moves.first()) else {
            return;
        };
        let position = table.game.position();
        table.expected =
            line.moves.get(1).and_then(|&reply| position.play(played).ok()?.play(reply).ok());
        table.answered = Some(table.plies());
        let time = table.thinking_time();
        self.send(Command::Play { game: id, played, score: line.score, time });
    }
}
