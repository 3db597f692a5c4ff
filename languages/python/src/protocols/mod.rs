//! What any object can be asked to do, as methods of [`Py`](crate::native::Py).

pub mod attributes;
pub mod calls;
pub mod conversions;
pub mod finalisers;
pub mod hashing;
pub mod iteration;
pub mod slices;
