//! `--help` and `outflank completions`.

use crate::support::*;

#[test]
fn each_subcommand_has_an_example() {
    let desk = Desk::new();
    let overview = desk.run("--help").ok();
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names: Vec<&str> = names.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"solve") && names.contains(&"completions"), "{overview}");
    for name in names.into_iter().filter(|&name| name != "help") {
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
