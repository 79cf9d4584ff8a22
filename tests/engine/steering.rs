//! A player reads and steers the colony through `Memory.rooms[name].swarm`.

use crate::support::passes;

#[test]
fn a_console_edit_is_honoured_spreads_survives_a_reset_and_fades() {
    passes("console_edits", &[]);
}

#[test]
#[ignore = "slow"]
fn holding_a_signal_moves_the_colonys_energy() {
    passes("steering", &[]);
}
