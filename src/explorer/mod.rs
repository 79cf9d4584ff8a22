//! Six ways to explore a graph: rooms for the scouts, cells for `formicary maze`.

mod policy;
#[cfg(test)]
mod tests;
mod walk;

pub use policy::{Choice, Memory, Policy, Reversing, Switches};
pub use walk::Explorer;

/// Whatever an explorer walks on. It may change between steps.
pub trait Graph {
    type Node: Copy + Eq + std::hash::Hash;

    /// The nodes one step from `node`, always in the same order. Only the first eight count.
    fn neighbours(&self, node: Self::Node) -> impl Iterator<Item = Self::Node>;
}
