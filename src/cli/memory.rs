//! Sizes of memory: as users write them, as the system allows, and as this process holds.
//!
//! The system's figures come from Linux's /proc and /sys. Elsewhere they are missing, and the
//! limit rests on the engines' own accounts.

use std::path::Path;

use super::cgroup;
use crate::api::Options;

/// `500M`, `2GiB`, `1.5 GB`. Units are powers of 1024, however they are spelt.
pub fn size(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == unit);
    let bytes = number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    match bytes {
        Some(bytes) if bytes >= f64::from(1 << 20) => Ok(bytes as usize),
        _ => Err("give a size of 1M or more with its unit, such as 500M or 2GiB"),
    }
}

/// The address space that the C library's allocator reserves for each thread.
const ARENA: usize = 66 << 20;

fn address_space() -> Option<usize> {
    number(&read("/proc/self/limits"), "Max address space")
}

/// How many threads `ulimit -v` leaves room for, if it is set.
pub fn most_threads() -> Option<usize> {
    address_space().map(|cap| (cap / 8 / ARENA).max(1))
}

/// 4 GiB, or half of what the machine, the control group or `ulimit` allows, whichever is least.
pub fn default_limit(threads: usize) -> usize {
    let limits = read("/proc/self/limits");
    let caps = [
        number(&read("/proc/meminfo"), "MemTotal:").map(|kib| kib.saturating_mul(1024)),
        address_space().map(|cap| cap.saturating_sub(ARENA * (threads + 2)).max(cap / 4)),
        number(&limits, "Max data size"),
        cgroup::memory_cap(Path::new("/")),
    ];
    caps.into_iter().flatten().map(|cap| cap / 2).fold(Options::default().max_memory, usize::min)
}

/// The bytes that this process holds.
pub fn resident() -> Option<usize> {
    number(&read("/proc/self/status"), "VmRSS:").map(|kib| kib.saturating_mul(1024))
}

pub fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned()
}

/// The number after `label`, on the first line that begins with it.
pub fn number(text: &str, label: &str) -> Option<usize> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn sizes_are_read_as_people_write_them() {
        for (text, mib) in [("500M", 500), ("2GiB", 2048), ("1.5 gb", 1536), ("2048k", 2), ("1048576", 1)] {
            assert_eq!(super::size(text), Ok(mib << 20), "{text}");
        }
        for text in ["", "500", "M", "-1G", "2X", "nanG", "1e3M"] {
            assert!(super::size(text).is_err(), "{text}");
        }
    }
}
