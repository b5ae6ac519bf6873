//! `outflank ggs`.

mod faults;
mod server;

use outflank::{Color, Ending, Format, Position, Score};

use crate::games::{OPEN, after, read_move};
use server::{Server, Table};

fn start(rules: &str) -> Position {
    Position::start(rules.parse().unwrap())
}

#[test]
fn whole_games_are_played_and_saved_on_every_board() {
    let boards =
        [("4", "4x4"), ("6a", "6x6,anti"), ("8", "othello"), ("10w", "10x10"), ("88", "octagon")];
    let mut server = Server::with("--accept any --matches 5 -o Ponder=true");
    let mut tables = Vec::new();
    for ((game_type, rules), ann) in boards.into_iter().zip([Color::Black, Color::White].repeat(3))
    {
        server
            .tell(&format!("+   .3 1700.0 bob      05:00//02:00 {game_type:>8} U 1800.0 ann     "));
        assert_eq!(server.expect("tell /os accept "), ".3");
        let mut table = Table::new(".0", game_type, start(rules), ann);
        server.tell(&table.join());
        server.play_out(&mut table);
        server.end_match(".0", table.bobs_lead());
        tables.push(table);
    }
    let run = server.finish();
    assert_eq!((run.status, run.err.as_str(), run.games.len()), (Some(0), "", 5));
    for (table, saved) in tables.iter().zip(&run.games) {
        table.assert_saved_as(saved);
        assert_eq!(saved.result(), table.game.result());
    }
    let won = tables.iter().filter(|table| table.bobs_lead() < 0.0).count();
    assert!(run.out.lines().last().unwrap().contains(&format!("; {won} won, ")), "{}", run.out);
}

#[test]
fn a_side_without_a_move_passes() {
    let mut server = Server::with("--accept any --matches 1");
    server.tell("+   .3 1700.0 bob      05:00//02:00      4r4 U 1800.0 ann     ");
    assert_eq!(server.expect("tell /os accept "), ".3");
    let blocked = Position::parse("OOX-X----------- X", "4x4".parse().unwrap()).unwrap();
    let mut table = Table::new(".0", "4r4", blocked, Color::Black);
    server.tell(&table.join());
    server.play_out(&mut table);
    server.end_match(".0", table.bobs_lead());
    assert!(server.heard.iter().any(|line| line.contains(" pass/")));
    table.assert_saved_as(&server.finish().games[0]);
}

#[test]
fn a_synchro_match_that_is_cut_is_resumed_and_saved_once() {
    let mut server = Server::with("--ask s6r5 --clock 5/0:02 --opponent bob --rated --matches 1");
    assert!(server.heard.contains(&"tell /os rated +".into()));
    server.list_stored("");
    assert_eq!(server.expect("tell /os ask "), "s6r5 5:00/0:02/2:00 5:00/0:02/2:00 bob");
    let random =
        Position::parse("------ ------ -OXO-- --XX-- ------ ------ O", "6x6".parse().unwrap());
    let mut tables = [(".1.0", Color::Black), (".1.1", Color::White)]
        .map(|(id, ann)| Table::new(id, "s6r5", random.clone().unwrap(), ann));
    tables.iter().for_each(|table| server.tell(&table.join()));
    (0..10).for_each(|_| server.step_both(&mut tables));

    server.cut();
    server.list_stored(
        ".8       31 Dec 2026 01:07:50 bob      ann      12:l\n\
         .9       31 Dec 2026 01:07:50 ann      eve      8k-1.25r9:l\n\
         .55      31 Dec 2026 01:07:50 bob      ann      s6r5:l",
    );
    assert_eq!(server.expect("tell /os ask "), ".55");
    (tables[0].id, tables[1].id) = (".2.0", ".2.1");
    tables.iter().for_each(|table| server.tell(&table.join()));
    while tables.iter().any(|table| !table.game.position().is_over()) {
        server.step_both(&mut tables);
    }
    server.end_match(".2", (tables[0].bobs_lead() + tables[1].bobs_lead()) / 2.0);
    let mut run = server.finish();
    assert_eq!((run.status, run.games.len()), (Some(0), 2));
    run.games.sort_by_key(|game| game.player_name(Color::Black) != Some("ann"));
    tables.iter().zip(&run.games).for_each(|(table, saved)| table.assert_saved_as(saved));
}

#[test]
fn the_bid_in_a_komi_game_is_the_value_for_the_side_to_move() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::called("--accept 4k --matches 1 --timeout 600", folder);
    server.log_in();
    let mut table = Table::new(".0", "4k", start("4x4"), Color::White);
    server.tell(&table.join());
    let bid = server.expect("tell /os play .0 ");
    assert_eq!(bid.split('/').nth(1), Some("-10.00"));
    // Bob bids higher, and so gets Black.
    table.komi = "-7.495";
    server.step(&mut table);
    server.tell(&table.join());
    server.play_out(&mut table);
    server.end_match(".0", format!("{:+.2}", table.bobs_lead() + 7.495));
    let run = server.finish();
    table.assert_saved_as(&run.games[0]);
    assert_eq!(run.games[0].result(), table.game.result());
    assert!(run.games[0].to_text(Format::Ggf).unwrap().contains("KM[-7.495]"));
}

#[test]
fn requests_are_answered_by_the_conditions() {
    let mut server = Server::with(
        "--accept 8,s8r,10kr20a --opponent bob,cy --min-clock 1 --max-clock 20:00 --rated",
    );
    let requests = [
        ("bob 05:00//02:00 8 R 1.0 ann", "accept"),
        ("cy 05:00/00:03/00:00 8w R 1.0 ann 01:00//02:00", "accept"),
        ("bob 05:00//02:00 s8r22 R 1.0 ann", "accept"),
        ("bob 05:00//02:00 10kr20a R 1.0 ann", "accept"),
        ("bob 00:20//02:00 6 S 1.0 ann .55", "accept"),
        ("bob 05:00//02:00 12 S 1.0 ann .55", "decline"),
        ("bob 05:00//02:00 10kr21a R 1.0 ann", "decline"),
        ("bob 05:00//02:00 s8 R 1.0 ann", "decline"),
        ("bob 05:00//02:00 8a R 1.0 ann", "decline"),
        ("bob 05:00//02:00 8 U 1.0 ann", "decline"),
        ("eve 05:00//02:00 8 R 1.0 ann", "decline"),
        ("bob 05:00//02:00 8 R 1.0 ann 00:59//02:00", "decline"),
        ("bob 1.00:05:00//02:00 8 R 1.0 ann 05:00//02:00", "decline"),
        ("bob 05:00,20//02:00 8 R 1.0 ann", "decline"),
        ("bob 05:00/00:05,N/02:00 8 R 1.0 ann", "decline"),
    ];
    for (number, (request, answer)) in requests.into_iter().enumerate() {
        // Neither an open request nor our own gets an answer.
        server.tell("+ .98 1.0 bob 05:00//02:00 8 R *      *       ");
        server.tell("+ .99 1.0 ann 05:00//02:00 8 R 1.0 bob");
        server.tell(&format!("+ .{number} 1700.0 {request}"));
        assert_eq!(server.read(), format!("tell /os {answer} .{number}"), "{request}");
    }
}

#[test]
fn a_tournament_is_joined_and_its_games_are_found_again() {
    let mut server = Server::with("--tournament 7 --matches 2");
    assert!(
        ["tell /td join 7", "tell /os open 0"].iter().all(|&it| server.heard.contains(&it.into()))
    );
    server.write("\n/td: ERR 3: join: tournament id does not exist\nREADY\n");
    let mut table = Table::new(".4", "6", start("6x6"), Color::Black);
    server.tell(&table.join());
    server.step(&mut table);
    server.cut();
    server.step(&mut table);
    server.tell("match 1/5\n  .4 1800 ann      1700 bob             6  T 0");
    assert_eq!(server.read(), "tell /os moves .4");
    server.tell(&table.join());
    server.play_out(&mut table);
    server.end_match(".4", table.bobs_lead());
    server.tell("join .5 12 K?\n0 move(s)\n  0: PASS\nann      (1720.0 *) 00:59,0:0//02:00,0:0");
    assert_eq!(server.expect("tell /os resign "), ".5");
    server.end_match(".5", 144);
    let run = server.finish();
    assert!(run.out.contains("tournament id does not exist") && run.err.contains("cannot play 12"));
    assert_eq!(run.games.len(), 1);
    table.assert_saved_as(&run.games[0]);
}

#[test]
fn the_servers_clock_alone_ends_a_search_in_each_of_two_matches() {
    let mut server = Server::called("--tournament 1 --timeout 600", tempfile::tempdir().unwrap());
    server.log_in();
    for (id, clock) in [(".0", "9.00:00:00,0:0//02:00,0:0"), (".1", "00:01,0:0//9.00:00:00,0:0")] {
        server.tell(&Table { clock, ..Table::new(id, "8", after(OPEN), Color::Black) }.join());
    }
    let mut answers = [(); 2].map(|()| server.expect("tell /os play "));
    answers.sort();
    for (answer, id) in answers.iter().zip([".0 ", ".1 "]) {
        after(OPEN).play(read_move(answer.strip_prefix(id).unwrap())).unwrap();
    }
}

#[test]
fn games_that_end_early_are_saved_with_the_cause() {
    let mut server = Server::with("--accept any --matches 3");
    let endings = [
        ("", "+64.00", Ending::Resignation, 64),
        ("fatal-timeout .0 bob (*)", "-64.00", Ending::Timeout, -64),
        ("", "+6.00", Ending::Agreement, 6),
    ];
    for (news, result, ..) in endings {
        server.tell(&Table::new(".0", "8", after(OPEN), Color::White).join());
        server.tell(news);
        server.end_match(".0", result);
    }
    let run = server.finish();
    assert_eq!(run.games.len(), 3);
    for (game, (.., ending, discs)) in run.games.iter().zip(endings) {
        let result = game.result().unwrap();
        assert_eq!((result.ending, result.score), (ending, Some(Score::from_discs(discs))));
    }
}

#[test]
fn what_the_real_server_sent_is_read() {
    let mut server = Server::with("--accept any --matches 2");
    server.write(&include_str!("../../fixtures/ggs/matches.txt").replace('\r', ""));
    let run = server.finish();
    assert_eq!((run.status, run.err.as_str(), run.games.len()), (Some(0), "", 3));
    assert!(run.games.iter().all(|game| game.position().is_over()));
}
