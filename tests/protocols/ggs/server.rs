//! A scripted Generic Game Server on loopback, with `outflank ggs` logged in to it as `ann`.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};

use outflank::{Color, Game, Move, Position, Reader};
use tempfile::TempDir;

use crate::games::{read_move, weak_move};
use crate::process::{OUTFLANK, PATIENCE, Process};

pub const PASSWORD: &str = "s3cret word";

pub struct Server {
    pub folder: TempDir,
    pub client: Process,
    callers: Receiver<TcpStream>,
    line: Option<BufReader<TcpStream>>,
    /// All that the client has said since it logged in.
    pub heard: Vec<String>,
}

/// What a run has left behind.
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
    pub log: String,
    pub games: Vec<Game>,
}

impl Server {
    /// Starts the client, and takes its call.
    pub fn called(arguments: &str, folder: TempDir) -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let (sender, callers) = channel();
        std::thread::spawn(move || listener.incoming().try_for_each(|it| sender.send(it.unwrap())));
        let call = format!(
            "ggs --host 127.0.0.1 --port {port} --login ann --threads 1 --hash 1 --log log {arguments}"
        );
        let mut command = Command::new(OUTFLANK);
        command.args(call.split(' ')).current_dir(&folder).env("OUTFLANK_GGS_PASSWORD", PASSWORD);
        command.stderr(std::fs::File::create(folder.path().join("errors")).unwrap());
        let client = Process::spawn(&mut command);
        let mut server = Server { folder, client, callers, line: None, heard: Vec::new() };
        server.take_call();
        server
    }

    /// Starts a client that searches one ply and never grows impatient, and logs it in.
    pub fn with(arguments: &str) -> Server {
        let arguments = format!("--depth 1 --timeout 600 {arguments}");
        let mut server = Server::called(&arguments, tempfile::tempdir().unwrap());
        server.log_in();
        server
    }

    fn take_call(&mut self) {
        let stream = self.callers.recv_timeout(PATIENCE).expect("a call");
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        self.line = Some(BufReader::new(stream));
    }

    /// Returns the password that was given.
    pub fn ask_for_password(&mut self) -> String {
        self.write("Welcome\n\n: Enter login (yours, or one you'd like to use).\n");
        assert_eq!(self.read(), "ann");
        self.write(": Enter your password.\n");
        self.read()
    }

    pub fn log_in(&mut self) {
        assert_eq!(self.ask_for_password(), PASSWORD);
        self.write("READY\n: help news\nThere is none.\nREADY\n");
        self.expect("tell /os match ann");
    }

    pub fn hang_up(&mut self) {
        self.line = None;
    }

    pub fn cut(&mut self) {
        self.hang_up();
        self.take_call();
        self.log_in();
    }

    /// A client that has had enough may have hung up.
    pub fn write(&mut self, text: &str) {
        let stream = self.line.as_mut().unwrap().get_mut();
        stream.write_all(text.replace('\n', "\r\n").as_bytes()).ok();
    }

    /// Sends a message of the Othello service.
    pub fn tell(&mut self, text: &str) {
        self.write(&format!("\n\x07/os: {}\nREADY\n", text.replace('\n', "\n|")));
    }

    pub fn read(&mut self) -> String {
        let mut line = String::new();
        let length = self.line.as_mut().unwrap().read_line(&mut line).unwrap();
        assert!(length > 0, "the client has hung up after {:#?}", self.heard);
        line.trim_end().into()
    }

    /// What follows `start` in the next line that starts with it.
    pub fn expect(&mut self, start: &str) -> String {
        loop {
            let line = self.read();
            self.heard.push(line.clone());
            if let Some(rest) = line.strip_prefix(start) {
                return rest.into();
            }
        }
    }

    /// Answers the client's questions about its matches, with none running.
    pub fn list_stored(&mut self, stored: &str) {
        self.tell("match 0/0");
        self.expect("tell /os stored");
        self.tell(&format!("stored {} ann\n{stored}", stored.lines().count()));
    }

    /// Takes ann's move, or makes bob's.
    pub fn step(&mut self, table: &mut Table) {
        let position = table.game.position();
        let played = match position.side_to_move() == table.ann {
            true => read_move(&self.expect(&format!("tell /os play {} ", table.id))),
            false => weak_move(position),
        };
        table.game.play(played).unwrap();
    }

    pub fn play_out(&mut self, table: &mut Table) {
        while !table.game.position().is_over() {
            self.step(table);
            self.tell(&table.update());
        }
    }

    /// A move in each game of a synchro match, of which ann sees bob's only after her own.
    pub fn step_both(&mut self, tables: &mut [Table; 2]) {
        let mut running =
            Vec::from_iter(tables.iter_mut().filter(|it| !it.game.position().is_over()));
        running.sort_by_key(|table| table.game.position().side_to_move() != table.ann);
        for table in running {
            self.step(table);
            self.tell(&table.update());
            if table.game.position().is_over() {
                self.tell(&format!("end {} ( bob vs. ann ) {:+.2} ", table.id, table.bobs_lead()));
            }
        }
    }

    pub fn end_match(&mut self, id: &str, result: impl std::fmt::Display) {
        self.tell(&format!("- match {id} 1700 bob 1800 ann 8 R {result}  .55"));
    }

    /// Waits for the client to end.
    pub fn finish(self) -> Run {
        let (out, status) = self.client.finish();
        let read = |name| std::fs::read_to_string(self.folder.path().join(name)).unwrap();
        let games = Reader::open(self.folder.path().join("ggs.ggf")).unwrap();
        let games = if read("ggs.ggf").is_empty() {
            Vec::new()
        } else {
            games.map(Result::unwrap).collect()
        };
        Run {
            status: status.code(),
            out: out.join("\n"),
            err: read("errors"),
            log: read("log"),
            games,
        }
    }
}

/// A game between ann and bob.
pub struct Table {
    pub id: &'static str,
    pub game_type: &'static str,
    pub komi: &'static str,
    pub clock: &'static str,
    pub ann: Color,
    pub game: Game,
}

impl Table {
    pub fn new(id: &'static str, game_type: &'static str, start: Position, ann: Color) -> Table {
        Table {
            id,
            game_type,
            komi: "?",
            clock: "04:59,0:0//02:00,0:0",
            ann,
            game: Game::new(start),
        }
    }

    pub fn bobs_lead(&self) -> f64 {
        self.game.position().final_score_for(self.ann.opponent()).discs()
    }

    fn diagram(&self, position: Position, clock: &str) -> String {
        let names = if self.ann == Color::Black { ["ann", "bob"] } else { ["bob", "ann"] };
        let is_bidding = self.game_type.contains('k') && self.komi == "?";
        let colors = if is_bidding { ['?', '?'] } else { ['*', 'O'] };
        let seats = [0, 1].map(|i| format!("{:8} ( 950.5 {}) {clock}\n", names[i], colors[i]));
        let width = usize::from(position.rules().width());
        let text = position.to_string().replace('X', "*");
        let (squares, mover) = text.split_once(' ').unwrap();
        let spaced =
            |row: &[u8]| String::from_iter(row.iter().map(|&it| format!(" {}", it as char)));
        let rows = squares.as_bytes().chunks(width).zip(1..);
        let rows = rows.map(|(row, number)| format!("{number:2}{} {number:<2}\n", spaced(row)));
        let letters = format!("  {}\n", spaced(&b"ABCDEFGHIJ"[..width]));
        let rows = String::from_iter(rows).replace('#', " ");
        format!("{}\n{letters}{rows}{letters}\n{mover} to move", seats.concat())
    }

    fn moves(&self) -> Vec<String> {
        let spell = |played: Move| played.to_string().replace("pass", "pa").to_uppercase();
        self.game
            .moves()
            .zip(1..)
            .map(|(it, number)| format!("{number:3}: {}/-1.50/0.25\n", spell(it)))
            .collect()
    }

    pub fn join(&self) -> String {
        let (moves, Table { id, game_type, komi, .. }) = (self.moves(), self);
        let past = match moves.len() {
            0 => "  0: PASS\n".into(),
            _ => format!("{}\n{}", self.diagram(self.game.start(), "05:00//02:00"), moves.concat()),
        };
        let now = self.diagram(self.game.position(), self.clock);
        format!("join {id} {game_type} K{komi}\n{} move(s)\n{past}{now}", moves.len())
    }

    pub fn update(&self) -> String {
        let (last, Table { id, game_type, komi, .. }) = (self.moves().pop().unwrap(), self);
        format!(
            "update {id} {game_type} K{komi}\n{last}{}",
            self.diagram(self.game.position(), self.clock)
        )
    }

    #[track_caller]
    pub fn assert_saved_as(&self, saved: &Game) {
        assert_eq!(saved.start(), self.game.start());
        assert_eq!(Vec::from_iter(saved.moves()), Vec::from_iter(self.game.moves()));
        assert_eq!(saved.player_name(self.ann), Some("ann"));
    }
}
