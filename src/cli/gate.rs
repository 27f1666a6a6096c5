//! Keeps results from a reader while an audit may still find that they rest on faulty code.
//!
//! A draft of a file can always be taken back. A terminal or a pipe cannot, so it gets nothing for the
//! first second, by which time most work is done and audited. If an audit fails later than that, the
//! second run is compared with what the reader has, and goes on from there if that was right.

use std::io::{self, Seek, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tempfile::SpooledTempFile;

use super::console;
use super::output::Sink;
use crate::api::Monitor;

const HOLD_TIME: Duration = Duration::from_secs(1);
const HOLD_BYTES: usize = 8 << 20;
const TICK: Duration = Duration::from_millis(50);

const CORRECTION: &str = "warning: the interpreter does not confirm the results written above. Disregard them; \
                          its own follow.\n  With --output FILE or --verify, no result is given out that early.";

#[derive(Clone)]
pub struct Gate(Arc<Mutex<State>>);

struct State {
    /// `None` once the results are finished.
    sink: Option<Sink>,
    /// The job whose audit may fail.
    watched: Option<Monitor>,
    /// What is kept back, and since when; `None` while bytes go straight through.
    held: Option<(Vec<u8>, Option<Instant>)>,
    has_timer: bool,
    /// What the sink has been given since the job began.
    given: Digest,
    /// In a second run: what the first gave out, and the bytes so far that should equal it.
    replay: Option<(Digest, Digest, SpooledTempFile)>,
    /// The reader has been told to disregard some results.
    corrected: bool,
}

#[derive(Clone, Default)]
struct Digest {
    bytes: u64,
    checksum: crc32fast::Hasher,
}

impl Digest {
    fn add(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        self.checksum.update(bytes);
    }
}

impl Gate {
    pub fn new(sink: Sink) -> Gate {
        let (given, sink) = (Digest::default(), Some(sink));
        let state = State { sink, watched: None, held: None, has_timer: false, given, replay: None, corrected: false };
        Gate(Arc::new(Mutex::new(state)))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What is written from now on belongs to this job. It is kept back only if it may be retracted.
    pub fn begin(&self, monitor: &Monitor) {
        let mut state = self.state();
        state.held = (monitor.may_retract() && !matches!(state.sink, Some(Sink::Draft(_)))).then(Default::default);
        (state.watched, state.given, state.corrected) = (Some(monitor.clone()), Digest::default(), false);
    }

    /// Takes back what the job has written, for it will be run again.
    pub fn retract(&self) -> io::Result<()> {
        let mut state = self.state();
        (state.watched, state.held) = (None, None);
        let given = std::mem::take(&mut state.given);
        match &mut state.sink {
            Some(Sink::Draft(draft)) => draft.take_back(given.bytes)?,
            _ if given.bytes > 0 => state.replay = Some((given, Digest::default(), SpooledTempFile::new(HOLD_BYTES))),
            _ => {}
        }
        Ok(())
    }

    /// Stops keeping the job's results back.
    pub fn release(&self) -> io::Result<()> {
        self.state().release()
    }

    /// The job has written all it will. Returns whether the reader was told to disregard some of it.
    pub fn end(&self) -> io::Result<bool> {
        let mut state = self.state();
        state.release()?;
        state.end_replay()?;
        state.flush().map(|()| state.corrected)
    }

    pub fn take_sink(&self) -> Option<Sink> {
        self.state().sink.take()
    }

    /// Lets the results through in time even if the job writes nothing more for long.
    fn start_timer(&self) -> io::Result<()> {
        let gate = Arc::downgrade(&self.0);
        let timer = move || {
            while let Some(gate) = gate.upgrade().map(Gate) {
                let mut state = gate.state();
                if matches!(state.held, Some((_, Some(since))) if since.elapsed() >= HOLD_TIME) {
                    // The job's own next write meets the same error.
                    let _ = state.release().and_then(|()| state.flush());
                }
                drop(state);
                drop(gate);
                std::thread::sleep(TICK);
            }
        };
        std::thread::Builder::new().spawn(timer).map(drop)
    }
}

impl State {
    fn refuse_if_audit_failed(&self) -> io::Result<()> {
        match self.watched.as_ref().is_some_and(Monitor::has_failed_audit) {
            true => Err(io::Error::other("they rest on faulty code")),
            false => Ok(()),
        }
    }

    fn give(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.given.add(bytes);
        self.sink.as_mut().map_or(Ok(()), |sink| sink.write_all(bytes))
    }

    fn release(&mut self) -> io::Result<()> {
        self.refuse_if_audit_failed()?;
        self.held.take().map_or(Ok(()), |(held, _)| self.give(&held))
    }

    /// Writes the second run's bytes after all, unless they are those that the reader has.
    fn end_replay(&mut self) -> io::Result<()> {
        let (Some((first, second, mut spool)), Some(sink)) = (self.replay.take(), &mut self.sink) else {
            return Ok(());
        };
        if (first.bytes, first.checksum.finalize()) != (second.bytes, second.checksum.finalize()) {
            self.corrected = true;
            sink.write_all(b"\n").and_then(|()| sink.flush())?;
            console::say(CORRECTION);
            spool.rewind()?;
            io::copy(&mut spool, sink)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.refuse_if_audit_failed()?;
        self.sink.as_mut().map_or(Ok(()), Sink::flush)
    }
}

impl Write for Gate {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let state = &mut *self.state();
        state.refuse_if_audit_failed()?;
        if let Some((first, second, spool)) = &mut state.replay {
            let part = &bytes[..(first.bytes - second.bytes).min(bytes.len() as u64) as usize];
            second.add(part);
            spool.write_all(part)?;
            if second.bytes == first.bytes {
                state.end_replay()?;
            }
            return Ok(part.len());
        }
        let Some((held, since)) = &mut state.held else { return state.give(bytes).map(|()| bytes.len()) };
        held.extend_from_slice(bytes);
        since.get_or_insert_with(Instant::now);
        state.has_timer = state.has_timer || self.start_timer().is_ok();
        if held.len() > HOLD_BYTES || !state.has_timer {
            state.release()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.state().flush()
    }
}
