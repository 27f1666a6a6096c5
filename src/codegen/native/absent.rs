//! Takes the place of the native back end in a build without Cranelift.

use super::runtime::Callbacks;
use super::{Buffer, Stmt, Terms};
use crate::base::limits::Budget;

/// No value of this type exists.
pub enum MachineCode {}

pub fn compile(_: &Budget, _: &Terms, _: &[Stmt]) -> Option<MachineCode> {
    None
}

impl MachineCode {
    pub fn run(&self, _: &mut Callbacks<'_, '_>, _: &Budget, _: &mut [Buffer<'_>]) -> i64 {
        match *self {}
    }
}
