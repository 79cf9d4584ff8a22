//! The base planner.
