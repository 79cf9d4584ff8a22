//! Ends a step of planning once it has done enough work.

use std::task::Poll;

/// The work of one step, in floods of a whole room.
const FLOODS_PER_STEP: u32 = 12;

/// Counts work rather than time, so that steps are the same on every machine.
#[derive(Default)]
pub(super) struct Pace {
    floods: u32,
}

impl Pace {
    /// Announces work that costs about as much as `floods` floods, and ends the step first if it would not fit.
    pub async fn before(&mut self, floods: u32) {
        self.floods += floods;
        if self.floods > FLOODS_PER_STEP {
            self.floods = floods;
            let mut rested = false;
            std::future::poll_fn(
                |_| if std::mem::replace(&mut rested, true) { Poll::Ready(()) } else { Poll::Pending },
            )
            .await;
        }
    }
}
