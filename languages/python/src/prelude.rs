//! What nearly every file uses.

pub use crate::library::string::Str;
pub(crate) use crate::native::nested;
pub use crate::native::{Args, Boxed, Def, Py, TypeDef, def};
pub use crate::objects::callables::{Builtin, Cell, Function, Intrinsic, Method};
pub use crate::objects::class::Type;
pub use crate::objects::dict::Dict;
pub use crate::objects::instance::{Derived, Exception, Instance, Obj, Outcome, Raised};
pub use crate::objects::sequences::{List, Tuple};
pub use crate::space::{Cx, Name, Space};
pub(crate) use crate::types::exceptions::{error, raise};
pub use tracewright::prelude::*;

/// A result, or the Python exception that was raised instead.
pub type Raises<T> = Result<T, Raised>;
