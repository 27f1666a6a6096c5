//! Hints for the large tables of the searches, which otherwise spend most of their time waiting
//! for memory. None changes what a table holds.

/// Starts to bring an item into the cache.
#[inline]
pub fn prefetch<T>(item: Option<&T>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(item) = item {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has this instruction, and it only hints.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// A table of zeros that will be written all over.
pub fn zeros(length: usize) -> Vec<u32> {
    let table = vec![0u32; length];
    use_large_pages(&table);
    table
}

/// Asks for large pages, where the system has them, for a table that has not been written yet.
pub fn use_large_pages<T>(table: &[T]) {
    #[cfg(all(target_os = "linux", any(feature = "cli", feature = "jit")))]
    {
        const PAGE: usize = 2 << 20;
        let skipped = table.as_ptr().cast::<u8>().align_offset(PAGE);
        let bytes = size_of_val(table).saturating_sub(skipped) / PAGE * PAGE;
        if bytes > 0 {
            // SAFETY: the range lies within the table, and this advice leaves its contents alone.
            unsafe { libc::madvise(table.as_ptr().byte_add(skipped).cast_mut().cast(), bytes, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(all(target_os = "linux", any(feature = "cli", feature = "jit"))))]
    let _ = table;
}
