//! Positions as CSV, in the forms that people and spreadsheets give it.

use super::fields::Field;
use super::{Reader, Trouble, bad, quoted};
use crate::base::diagnostic::Diagnostic;
use crate::base::words::counted;

/// The first stands for none, since decoded text has no control characters; so the rows under one heading are taken
/// whole, and `3,4,5` is a list.
const SEPARATORS: [u8; 6] = [0x1F, b',', b';', b'\t', b'|', b' '];

/// The headings are sought among so many lines that are not empty.
const MAX_TITLE_LINES: usize = 30;

/// A line, or with quotes several, cut into trimmed fields.
struct Record {
    line: usize,
    fields: Vec<String>,
    /// It is several lines, because a quote is not closed.
    is_runaway: bool,
}

/// Without those that are empty. `text` begins at `first_line`.
fn records(text: &str, first_line: usize, separator: u8) -> impl Iterator<Item = Record> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut record, mut line, mut start) = (csv::StringRecord::new(), first_line, 0);
    let records = std::iter::from_fn(move || {
        // Text in memory, with rows of any length, gives no error.
        reader.read_record(&mut record).ok().filter(|has_more| *has_more)?;
        let end = reader.position().byte() as usize;
        let written = &text[std::mem::replace(&mut start, end)..end];
        let first = line + written.len() - written.trim_start_matches('\n').len();
        line += written.matches('\n').count();
        let is_runaway = written.trim().contains('\n') && written.matches('"').count() % 2 == 1;
        Some(Record { line: first, fields: fields(&record, separator), is_runaway })
    });
    records.filter(|record| !record.fields.concat().trim_matches([',', ';', '|', '"', ' ']).is_empty())
}

/// Joins again what was cut within brackets, or within quotes that follow a space.
fn fields(record: &csv::StringRecord, separator: u8) -> Vec<String> {
    let is_open = |field: &String| {
        let count = |mark: char| field.matches(mark).count();
        field.starts_with('[') && count('[') > count(']') || field.starts_with('"') && count('"') == 1
    };
    let mut fields: Vec<String> = Vec::new();
    for field in record.iter().map(str::trim).filter(|field| separator != b' ' || !field.is_empty()) {
        match fields.last_mut().filter(|last| is_open(last)) {
            Some(last) => last.extend([char::from(separator)].into_iter().chain(field.chars())),
            None => fields.push(field.into()),
        }
    }
    for field in fields.iter_mut().filter(|field| field.starts_with('"')) {
        *field = field.trim_matches('"').trim().into();
    }
    fields
}

/// Whether a line holds numbers alone, and so is no title. A date may be one.
fn is_data(line: &str) -> bool {
    let is_marks = line.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ",;|\"[]".contains(c));
    is_marks && line.contains(|c: char| c.is_ascii_digit())
}

impl Reader<'_> {
    pub(super) fn separated(&mut self, text: &str) -> Result<(), Trouble> {
        let (start, line, separator) = self.find_headings(text)?;
        let mut records = records(&text[start..], line, separator);
        let headings = records.next().map_or(Vec::new(), |record| record.fields);
        let mut taken = Vec::new();
        for (place, heading) in headings.iter().enumerate() {
            if let Some(target) = self.target(heading) {
                self.add_column(target).map_err(|problem| bad(line, problem))?;
                taken.push(place);
            }
        }
        let mut unknown: Vec<usize> = (0..headings.len()).filter(|place| !self.knows(&headings[*place])).collect();
        let headings_line = line;
        // An unheaded first column holds the numbers that R and pandas give the rows.
        let is_headed = |place: usize| place == 0 || headings.get(place).is_some_and(|heading| !heading.is_empty());
        for Record { line, fields, is_runaway } in records.filter(|record| record.fields != headings) {
            if is_runaway {
                return Err(bad(line, Diagnostic::error("a quote is not closed").help("close it, or delete it")));
            }
            if let Some(place) = (0..fields.len()).find(|place| !is_headed(*place) && !fields[*place].is_empty()) {
                let problem = format!("{} stands under no heading", quoted(&fields[place]));
                let help = format!("the headings name {}; put a list in quotes", counted(taken.len() as u64, "value"));
                return Err(bad(line, Diagnostic::error(problem).help(help)));
            }
            for place in unknown.extract_if(.., |place| fields.get(*place).is_some_and(|field| !field.is_empty())) {
                self.pass_over(&headings[place], Field::Text(&fields[place])).map_err(|it| bad(headings_line, it))?;
            }
            self.add_row(line, taken.iter().map(|place| Field::Text(fields.get(*place).map_or("", String::as_str))))?;
        }
        Ok(())
    }

    /// The offset, the number and the separator of the first line that is all headings, or else of the first with the most
    /// names. Those before it are titles.
    fn find_headings(&self, text: &str) -> Result<(usize, usize, u8), Trouble> {
        let (mut start, mut tried, mut best, mut most, mut last) = (0, 0, None, 0, None);
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            if is_data(line) || tried > MAX_TITLE_LINES {
                break;
            }
            for separator in SEPARATORS {
                let Some(Record { fields, .. }) = records(line, number, separator).next() else { continue };
                let names = fields.iter().filter(|field| self.target(field).is_some()).count();
                match fields.into_iter().find(|field| !self.knows(field)) {
                    None if names > 0 => return Ok((start, number, separator)),
                    // A sentence may have a name among its words.
                    _ if separator == b' ' => {}
                    _ if names > most => (best, most) = (Some((start, number, separator)), names),
                    Some(unknown) if separator == b',' => last = Some((number, unknown)),
                    _ => {}
                }
            }
            (start, tried) = (start + line.len(), tried + usize::from(line.contains(char::is_alphanumeric)));
        }
        best.ok_or_else(|| match last.filter(|_| tried == 1) {
            Some((line, heading)) => bad(line, self.unknown(&heading)),
            None => {
                let help = format!("begin with a line of names; {}", self.job.program.checked.settable());
                bad(1, Diagnostic::error("the positions have no headings that the game knows").help(help))
            }
        })
    }
}
