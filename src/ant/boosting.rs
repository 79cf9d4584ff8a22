//! Any ant may be sent to the labs before it starts work.

use super::Ant;

/// Returns whether that has taken its turn.
pub(super) fn interrupt(_ant: &mut Ant) -> bool {
    false
}
