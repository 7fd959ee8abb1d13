//! A set of an enum's variants that can be copied.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// It holds up to 32 variants, and is stored as a list of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<T>", into = "Vec<T>", bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub struct Set<T: VariantArray + Copy + PartialEq>(u32, PhantomData<T>);

impl<T: VariantArray + Copy + PartialEq> Set<T> {
    fn bit(item: T) -> u32 {
        1 << T::VARIANTS.iter().take_while(|&&other| other != item).count()
    }

    pub fn contains(self, item: T) -> bool {
        self.0 & Self::bit(item) != 0
    }

    pub fn insert(&mut self, item: T) {
        self.0 |= Self::bit(item);
    }

    /// In the enum's order.
    pub fn iter(self) -> impl Iterator<Item = T> {
        T::VARIANTS.iter().copied().filter(move |&item| self.contains(item))
    }
}

impl<T: VariantArray + Copy + PartialEq> Default for Set<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T: VariantArray + Copy + PartialEq> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().fold(0, |bits, item| bits | Self::bit(item)), PhantomData)
    }
}

impl<T: VariantArray + Copy + PartialEq> From<Vec<T>> for Set<T> {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: VariantArray + Copy + PartialEq> From<Set<T>> for Vec<T> {
    fn from(set: Set<T>) -> Self {
        set.iter().collect()
    }
}
