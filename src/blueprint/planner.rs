//! Spreads planning over ticks. The search is written as plain `async` code and polled by hand, once a step.

use std::{
    fmt,
    pin::Pin,
    task::{Context, Poll, Waker},
};

use super::{Plan, Survey, adopt};

/// The work of one step, in floods of a whole room.
const FLOODS_PER_STEP: u32 = 12;

/// A plan in the making.
pub struct Planner {
    job: Pin<Box<dyn Future<Output = Plan> + Send>>,
    plan: Option<Plan>,
}

impl Planner {
    pub fn new(survey: Survey) -> Self {
        Self { job: Box::pin(async move { adopt::plan(&survey, &mut Pace::default()).await }), plan: None }
    }

    /// Works for under a millisecond. Returns the plan once it is done, and from then on.
    pub fn step(&mut self) -> Option<Plan> {
        if self.plan.is_none()
            && let Poll::Ready(plan) = self.job.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            self.plan = Some(plan);
        }
        self.plan.clone()
    }

    /// Takes all the remaining steps at once.
    pub fn finish(mut self) -> Plan {
        loop {
            if let Some(plan) = self.step() {
                return plan;
            }
        }
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Planner").field("plan", &self.plan).finish_non_exhaustive()
    }
}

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
