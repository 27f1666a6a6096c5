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
    /// It has swallowed rows, because a quote is not closed on its line.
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
        let is_row = |line: &str| {
            line.contains(char::from(separator)) && line.starts_with(|c: char| c.is_numeric() || "[-".contains(c))
        };
        let mut later_lines = written.trim().lines().skip(1).peekable();
        let is_runaway =
            later_lines.peek().is_some() && (written.matches('"').count() % 2 == 1 || later_lines.any(is_row));
        let fields = fields(&record, separator);
        // A lone `""` is how a missing value is told from an empty line.
        let is_empty = fields.concat().trim_matches([',', ';', '|', '"', ' ']).is_empty() && written.trim() != "\"\"";
        Some((!is_empty).then_some(Record { line: first, fields, is_runaway }))
    });
    records.flatten()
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

/// Whether a line holds several numbers, or numbers alone, and so is no title. A date may be one.
fn is_data(line: &str) -> bool {
    let is_marks = line.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ",;|\"[]".contains(c));
    let numbers = line.split([',', ';', '\t', '|']).filter(|field| field.trim().parse::<i64>().is_ok()).count();
    numbers > 1 || is_marks && line.contains(|c: char| c.is_ascii_digit())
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

    /// The offset, the number and the separator of the line of headings. Those before it are titles.
    ///
    /// It is the first line with a name, unless the next is as good: a title may be a name too. No row is ever taken
    /// for a title on account of headings further down.
    fn find_headings(&self, text: &str) -> Result<(usize, usize, u8), Trouble> {
        let (mut start, mut best, mut titles) = (0, None, Vec::new());
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            let offset = start;
            start += line.len();
            if records(line, number, b',').next().is_none() {
                continue;
            }
            // NumPy writes its headings as a comment.
            let (whole, bare) =
                (self.as_headings(line), line.strip_prefix("# ").and_then(|rest| self.as_headings(rest)));
            let is_comment = bare.is_some_and(|(rank, _)| whole.is_none_or(|(other, _)| rank >= other));
            let (headings, offset) = if is_comment { (bare, offset + 2) } else { (whole, offset) };
            match (headings, best) {
                (Some((rank, separator)), _) if best.is_none_or(|(other, _)| rank >= other) => {
                    best = Some((rank, (offset, number, separator)));
                }
                (_, None) if !is_data(line) && titles.len() < MAX_TITLE_LINES => titles.push((number, line)),
                _ => break,
            }
        }
        let unknown = |(number, line): (usize, &str)| {
            let heading = records(line, number, b',').next()?.fields.into_iter().find(|field| !self.knows(field))?;
            Some(bad(number, self.unknown(&heading)))
        };
        let help = format!("begin with a line of names; {}", self.job.program.checked.settable());
        let headless = bad(1, Diagnostic::error("the positions have no headings that the game knows").help(help));
        let lone_title = titles.pop().filter(|_| titles.is_empty());
        best.map(|(_, place)| place).ok_or_else(|| lone_title.and_then(unknown).unwrap_or(headless))
    }

    /// The separator that finds the most names in a line, with their number and whether it has no unknown heading.
    fn as_headings(&self, line: &str) -> Option<((usize, bool), u8)> {
        let reading = |separator: u8| {
            let Record { fields, .. } = records(line, 1, separator).next()?;
            let names = fields.iter().filter(|field| self.target(field).is_some()).count();
            let is_known = fields.iter().all(|field| self.knows(field));
            // A sentence may have a name among its words, and a tab beside a lone name parts it from an unheaded column.
            let is_doubtful = separator == b' ' && !is_known || fields.len() == 1 && line.contains('\t');
            (names > 0 && !is_doubtful).then_some(((names, is_known), separator))
        };
        SEPARATORS.into_iter().rev().filter_map(reading).max_by_key(|(rank, _)| *rank)
    }
}
