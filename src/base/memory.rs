//! The account from which tables claim memory before they allocate it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::limits::Limit;

/// Clones share one balance.
#[derive(Clone, Default)]
pub struct MemoryAccount(Arc<Balance>);

#[derive(Default)]
struct Balance {
    claimed: AtomicUsize,
    evict: Option<Box<dyn Fn() + Send + Sync>>,
}

impl MemoryAccount {
    /// An account that outlives one call. `evict` drops the tables that are kept but not in use.
    pub fn evicting(evict: impl Fn() + Send + Sync + 'static) -> MemoryAccount {
        MemoryAccount(Arc::new(Balance { claimed: AtomicUsize::new(0), evict: Some(Box::new(evict)) }))
    }

    pub fn claimed(&self) -> usize {
        self.0.claimed.load(Relaxed)
    }

    /// Drops the tables that are kept but not in use.
    #[cold]
    pub fn evict(&self) {
        self.0.evict.iter().for_each(|evict| evict());
    }

    /// An empty claim, which may grow while all the claims together stay within `limit`.
    pub(super) fn claim(&self, limit: usize) -> MemoryClaim {
        MemoryClaim { account: self.clone(), limit, bytes: 0 }
    }
}

impl std::fmt::Debug for MemoryAccount {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("MemoryAccount").field(&self.claimed()).finish()
    }
}

/// Memory that one table has announced, before allocating it. Dropping gives it back.
#[derive(Debug)]
pub struct MemoryClaim {
    account: MemoryAccount,
    limit: usize,
    bytes: usize,
}

impl MemoryClaim {
    /// Makes the claim `bytes` in all; on failure it stays as it was.
    pub fn set(&mut self, bytes: usize) -> Result<(), Limit> {
        let (held, limit, claimed) = (self.bytes, self.limit, &self.account.0.claimed);
        let fits = |total: usize| (total - held).checked_add(bytes).filter(|new| *new <= limit || bytes <= held);
        if claimed.fetch_update(Relaxed, Relaxed, fits).is_err() {
            if bytes <= limit {
                self.account.evict();
            }
            claimed.fetch_update(Relaxed, Relaxed, fits).map_err(|_| Limit::Memory)?;
        }
        self.bytes = bytes;
        Ok(())
    }

    pub fn add(&mut self, bytes: usize) -> Result<(), Limit> {
        self.set(self.bytes.saturating_add(bytes))
    }
}

impl Drop for MemoryClaim {
    fn drop(&mut self) {
        self.account.0.claimed.fetch_sub(self.bytes, Relaxed);
    }
}
