//! The open list for costs of any size: a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Node, OpenList, Tie};
use crate::problem::{Cost, Key};
use crate::search::{Buffer, Memory, Stop, TryPush};

pub(in crate::search) struct Weighted<K> {
    /// Least f, then the tie-break on g, then the latest push, which is also the index in `keys`.
    order: BinaryHeap<(Reverse<Cost>, Cost, usize)>,
    keys: Buffer<K>,
    /// Flips g's bits when low g goes first.
    flip: Cost,
}

impl<K: Key> OpenList<K> for Weighted<K> {
    fn new(tie: Tie, memory: &Memory) -> Self {
        Self { order: BinaryHeap::new(), keys: memory.buffer(), flip: if tie == Tie::LowG { !0 } else { 0 } }
    }

    fn push(&mut self, Node { key, g, f }: Node<K>) -> Result<(), Stop> {
        self.order.push((Reverse(f), g ^ self.flip, self.keys.len()));
        self.keys.try_push(key)
    }

    fn pop(&mut self) -> Option<Node<K>> {
        self.order.pop().map(|(Reverse(f), g, index)| Node { key: self.keys[index], g: g ^ self.flip, f })
    }

    fn upcoming(&self) -> Option<K> {
        self.order.peek().map(|&(_, _, index)| self.keys[index])
    }
}
