//! Reading rule sets.

use outflank::Rules;

#[test]
fn bad_rule_sets_are_refused_by_name() {
    for (words, named) in [
        ("6x6,antti", "antti"),
        ("3x8", "3x8"),
        ("8x11", "8x11"),
        ("6x6,octagon", "octagon"),
        ("no-pass,free-pass", "free-pass"),
        ("parallel,free-start", "parallel"),
        ("reversi,discs=30", "discs=30"),
        ("holes=d4", "d4"),
        ("holes=a1,handicap=1", "a1"),
        ("6x6,holes=h8", "h8"),
        ("handicap=5", "handicap=5"),
        ("cross,handicap=1", "handicap"),
        ("discs=3,handicap=2", "discs=3"),
    ] {
        let error = words.parse::<Rules>().expect_err(words).to_string();
        assert!(error.contains(named), "{words}: {error}");
    }
}

#[test]
fn a_random_hole_follows_the_seed_and_is_written_as_its_square() {
    let hole = |seed| Rules::parse("holes=random", seed).unwrap().to_string();
    let holes: std::collections::BTreeSet<String> = (0..1000).map(hole).collect();
    assert_eq!(hole(7), hole(7));
    assert_eq!(holes.len(), 60, "{holes:?}");
}
