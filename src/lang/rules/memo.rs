//! Lets a later layer keep what it derives from the rules with the rules, without this layer knowing its type.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

/// Holds one value, of the type that it is first asked for.
#[derive(Debug, Default)]
pub struct Memo(OnceLock<Box<dyn Derived>>);

pub trait Derived: Any + std::fmt::Debug + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl<T: Any + std::fmt::Debug + Send + Sync + UnwindSafe + RefUnwindSafe> Derived for T {}

impl Memo {
    pub fn get_or_init<T: Derived>(&self, derive: impl FnOnce() -> T) -> &T {
        let kept: &dyn Any = &**self.0.get_or_init(|| Box::new(derive()));
        kept.downcast_ref().expect("only one layer uses the memo")
    }
}

/// Rules are copied in order to be changed, so a copy starts empty.
impl Clone for Memo {
    fn clone(&self) -> Memo {
        Memo::default()
    }
}
