//! The commands on a real terminal, which tmux provides.

use crate::support::*;

/// A tmux server of the test's own.
struct Terminal(Desk);

impl Terminal {
    fn tmux(&self, arguments: &str) -> Run {
        let mut tmux = self.0.command("tmux", &format!("-u -S socket -f /dev/null {arguments}"));
        finish(tmux.env_remove("NO_COLOR"), "")
    }

    #[track_caller]
    fn shows(&self, text: &str) {
        eventually(|| self.tmux("capture-pane -p").ok().contains(text));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux("kill-server");
    }
}

#[test]
#[ignore = "needs tmux"]
fn installed_tmux_plays_by_keys_and_mouse_and_gets_its_terminal_back() {
    let terminal = Terminal(Desk::new());
    let script =
        format!("stty -g > before; '{OUTFLANK}' play --side both; stty -g > after; echo end; cat");
    terminal.tmux(&format!("new-session -d -x 80 -y 24 {}", shell_words::quote(&script))).ok();
    let click_on_b3 = "-l '\u{1b}[<0;8;4M'";
    for (keys, answer) in [
        ("", "Black to move. >"),
        ("d 4 BSpace 3 Enter", "Black plays d3."),
        ("Up Left Enter", "White plays c3."),
        (click_on_b3, "Black plays b3."),
        ("Tab Enter", "White plays b2."),
        ("C-c", "To go on: outflank play d3c3b3b2 --side both --level 5\nend"),
    ] {
        terminal.tmux(&format!("send-keys {keys}")).ok();
        terminal.shows(answer);
    }
    assert_eq!(terminal.0.read("after"), terminal.0.read("before"));
}

#[test]
#[ignore = "needs tmux"]
fn installed_tmux_shows_the_progress_of_a_solve_and_its_best_so_far() {
    let terminal = Terminal(Desk::new());
    let script = format!("trap : INT; '{OUTFLANK}' solve f5d6 --threads 1; echo status $?; cat");
    terminal.tmux(&format!("new-session -d -x 100 -y 24 {}", shell_words::quote(&script))).ok();
    for shown in ["depth ", " nodes, ", " left"] {
        terminal.shows(shown);
    }
    terminal.tmux("send-keys C-c").ok();
    for shown in ["only the best so far", "estimate", "status 130"] {
        terminal.shows(shown);
    }
}

#[test]
#[ignore = "needs tmux"]
fn installed_tmux_hears_what_the_bare_command_waits_for() {
    let terminal = Terminal(Desk::new());
    let script = shell_words::quote(&format!("'{OUTFLANK}' > out; echo end; cat")).into_owned();
    terminal.tmux(&format!("new-session -d -x 140 -y 24 {script}")).ok();
    terminal.shows("Outflank is waiting for");
    terminal.tmux("send-keys isready Enter quit Enter").ok();
    terminal.shows("end");
    assert_eq!(terminal.0.read("out"), "readyok\n");
}
