//! `--help` and `outflank completions`.

use crate::support::*;

#[test]
fn each_subcommand_has_an_example() {
    let desk = Desk::new();
    for name in ["solve", "analyze", "review", "merge", "play", "perft", "completions"] {
        let help = desk.run(&format!("{name} --help")).ok();
        let (_, examples) = help.split_once("Example").unwrap_or_else(|| panic!("{help}"));
        assert_has(examples, &format!("outflank {name}"));
    }
}

#[test]
fn each_shell_gets_a_script_that_knows_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&Desk::new().run(&format!("completions {shell}")).ok(), "all-moves");
    }
}

#[test]
#[ignore = "needs bash"]
fn installed_bash_completes_an_option() {
    let desk = Desk::new();
    let script = desk.run("completions bash").ok()
        + "COMP_WORDS=(outflank review --ht) COMP_CWORD=2
           _outflank outflank --ht review
           echo ${COMPREPLY[@]}";
    assert_eq!(finish(&mut desk.command("bash", ""), &script).ok(), "--html\n");
}
