//! The scents that each room carries, and the posture that they set.
