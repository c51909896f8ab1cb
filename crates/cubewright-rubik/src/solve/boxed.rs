//! Arrays that are too large for the stack.

/// An array of default values. Its length is part of its type, so that a mask on an index can stand
/// in for a bounds check.
pub(super) fn boxed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N]
        .try_into()
        .unwrap_or_else(|_| unreachable!("the length is N"))
}
