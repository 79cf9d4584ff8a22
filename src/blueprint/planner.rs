//! Spreads planning over ticks. The search is written as plain `async` code and polled by hand, once a step.

use std::{
    fmt,
    pin::Pin,
    task::{Context, Poll, Waker},
};

use super::{Plan, Survey, adopt, pace::Pace};

/// A plan in the making.
pub struct Planner {
    job: Pin<Box<dyn Future<Output = Plan> + Send>>,
    plan: Option<Plan>,
}

impl Planner {
    pub fn new(survey: Survey) -> Self {
        Self { job: Box::pin(async move { adopt::plan(&survey, &mut Pace::default()).await }), plan: None }
    }

    /// A plan that moves whatever can be moved, inside the wall of the `present` one.
    pub fn afresh(survey: Survey, present: Plan) -> Self {
        Self { job: Box::pin(async move { adopt::afresh(&survey, &present, &mut Pace::default()).await }), plan: None }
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
