//! The games and positions that a subcommand is given.
