//! `whowins play`

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustyline::DefaultEditor;

use super::options::{Options, seconds};
use super::{Ended, Exit, Failure, console, input, signals};
use crate::base::diagnostic::Diagnostic;
use crate::base::halt::Run;
use crate::lang::syntax::MAX_FILE_BYTES;
use crate::query::teach::play::Play;
use crate::query::{Job, Line};
use crate::render::words::{player, printable};
use crate::render::{Ink, Style, diagnostic, play as report, solution};

const HELP: &str = "Type a move as it is printed, or its number. Also: hint, undo, moves, help, quit.\n";
const MENU_LENGTH: usize = 12;
/// The most moves that the computer makes in a row.
const MAX_RUN: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Opponent {
    /// The computer, which never gives away a win or a draw
    Perfect,
    /// The computer, which makes one move in three at random
    Fallible,
    /// A second person
    Human,
}

/// Play the game, against the computer or a second person
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins play coins bowl=10
  whowins play nim piles=3,5,7 --second --opponent fallible
  printf 'take(3)\\nhint\\n' | whowins play coins bowl=10")]
pub struct Args {
    /// A rule file, or the name of a shipped game
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
    /// Who plays the other side
    #[arg(long, default_value = "perfect")]
    opponent: Opponent,
    /// Let the opponent move first
    #[arg(long)]
    second: bool,
    /// Makes the computer's random moves the same each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long the solver may work on a position, before the computer has to guess
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    think: Duration,
}

/// The game, and the talk with those who play it.
struct Table<'r> {
    play: Play<'r>,
    /// The same job without compiled code, for when an audit fails.
    interpreted: &'r Job<'r>,
    /// The side that the computer plays.
    computer: Option<u8>,
    is_fallible: bool,
    random: fastrand::Rng,
    /// `None` for piped input, which is repeated after the prompt.
    editor: Option<DefaultEditor>,
    voice: Box<dyn Write>,
    style: Style,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        if self.file == Path::new("-") {
            let problem =
                Diagnostic::error("`play` reads its moves from standard input, so the rules cannot come from there");
            return Err(problem.help("save them in a file").into());
        }
        let (notation, program) = (options.notation()?, input::load_game(&self.file)?);
        if self.second && program.rules().is_puzzle() {
            return Err(Diagnostic::error("a puzzle has no second player").help("leave out --second").into());
        }
        let (mut out, setup) = (options.open(&[&self.file])?, options.setup()?);
        let given = program.given(&self.overrides, false, &setup)?.fixed;
        let interpreting = setup.interpreting();
        let (job, interpreted) = (Job::new(&program, given.clone(), &setup), Job::new(&program, given, &interpreting));
        let play = Play::new(&job, Some(self.think.into())).map_err(|halt| program.error(halt))?;
        let is_alone = self.opponent == Opponent::Human || job.rules.is_puzzle();
        // Where standard output is for the record, the talk goes to standard error.
        let (voice, style): (Box<dyn Write>, Style) = match notation.is_some() && options.output.is_none() {
            true => (Box::new(io::stderr()), console::style(&io::stderr())),
            false => (Box::new(io::stdout()), console::style(&io::stdout())),
        };
        let is_live = io::stdin().is_terminal() && io::stdout().is_terminal();
        let mut table = Table {
            computer: (!is_alone).then_some(play.stage().turn ^ u8::from(!self.second)),
            play,
            interpreted: &interpreted,
            is_fallible: self.opponent == Opponent::Fallible,
            random: self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed),
            editor: is_live.then(DefaultEditor::new).and_then(Result::ok),
            voice,
            style,
        };
        table.greet()?;
        table.go()?;

        let (end, review) = (table.work(Play::end)?, table.work(Play::review)?);
        let (result, lesson) = (report::result(&table.play, end), report::review(&table.play, &review));
        table.say(&format!("\n{}\n{lesson}", style.paint(Ink::Bold, &result)))?;
        match notation {
            Some(notation) => notation.write(&mut out, &report::data(&table.play, end, &review))?,
            None if options.output.is_some() => {
                let moves = table.play.history().map(|(mover, played)| (mover, played.clone())).collect();
                write!(out, "{}{result}\n{lesson}", solution::moves(job.rules, &Line { moves, ..Line::default() }))?;
            }
            None => {}
        }
        out.finish()?;
        Ok(Exit::Done)
    }
}

impl<'r> Table<'r> {
    fn say(&mut self, text: &str) -> io::Result<()> {
        console::write(&mut self.voice, text.as_bytes())
    }

    fn work<T>(&mut self, mut work: impl FnMut(&mut Play<'r>) -> Run<T>) -> Result<T, Failure> {
        let job = self.play.guide.job;
        let result = if job.is_over() { job.budget.poll().map_err(Into::into) } else { Ok(()) };
        let mut result = result.and_then(|()| work(&mut self.play));
        if let Some(mismatch) = job.budget.take_mismatch() {
            console::mismatch(mismatch);
            self.play.guide.change_job(self.interpreted);
            result = work(&mut self.play);
        }
        result.map_err(|halt| job.program.error(halt).into())
    }

    fn greet(&mut self) -> io::Result<()> {
        let (job, stage) = (self.play.guide.job, self.play.stage());
        let mut text = solution::heading(job, &stage.position, stage.turn);
        if let Some(computer) = self.computer {
            let (you, it) = (player(job.rules, Some(1 - computer)), player(job.rules, Some(computer)));
            text += &format!("You are {you}, and the computer is {it}.\n");
        }
        self.say(&(text + HELP))
    }

    /// Plays until the game is over or the player leaves.
    fn go(&mut self) -> Result<(), Failure> {
        let (rules, mut run) = (self.play.guide.job.rules, 0);
        while self.work(Play::end)?.is_none() {
            if self.computer != Some(self.play.stage().turn) {
                run = 0;
                if !self.ask()? {
                    break;
                }
                continue;
            }
            // One return may be a detour, which the next move mends by hurrying.
            if run >= MAX_RUN || (run > 20 && self.play.repeats(run)) {
                let name = player(rules, self.computer);
                return Ok(self.say(&format!("{name} has moved {run} times in a row, so play is stopped.\n"))?);
            }
            run += 1;
            self.reply()?;
        }
        Ok(())
    }

    fn reply(&mut self) -> Result<(), Failure> {
        let (rules, mut random) = (self.play.guide.job.rules, self.random.fork());
        let is_careless = self.is_fallible && random.u8(..3) == 0;
        let best = if is_careless { None } else { self.work(Play::advice)?.and_then(|advice| advice.best) };
        let is_guess = best.is_none() && !is_careless;
        let played = self.work(|play| best.clone().map_or_else(|| play.random_move(&mut random), Ok))?;
        let mut text = report::made(rules, self.play.stage().turn, &played);
        text.extend(is_guess.then_some("That is a guess: the position could not be solved within the limits.\n"));
        self.play.make(played);
        Ok(self.say(&text)?)
    }

    /// Talks until the position has changed. Returns false if the player leaves.
    fn ask(&mut self) -> Result<bool, Failure> {
        let (job, turn, mut listed) = (self.play.guide.job, self.play.stage().turn, 0);
        self.say(&format!("\n{}\n", self.style.paint(Ink::Bold, &report::position(&self.play))))?;
        self.list(&mut listed)?;
        while let Some(line) = self.read(&format!("{}> ", player(job.rules, Some(turn))))? {
            let line = line.trim();
            // A move comes before a command of the same name, which a colon still reaches.
            let is_move = job.rules.moves.iter().any(|rule| rule.name == line);
            match line.trim_start_matches(':').to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" if !is_move => break,
                "help" | "?" if !is_move => self.say(HELP)?,
                "moves" if !is_move => self.list(&mut listed)?,
                "hint" if !is_move => {
                    let advice = self.work(Play::advice)?;
                    self.say(&report::hint(&self.play, advice.as_ref()))?;
                }
                "undo" if !is_move => {
                    let own = self.play.history().rposition(|(mover, _)| Some(mover) != self.computer);
                    let Some(own) = own else {
                        self.say("There is no move of yours to take back.\n")?;
                        continue;
                    };
                    self.play.rewind(own);
                    return Ok(true);
                }
                _ => match self.work(|play| play.read(line))? {
                    Ok(played) => {
                        self.say(&report::made(job.rules, turn, &played))?;
                        self.play.make(played);
                        return Ok(true);
                    }
                    Err(problem) => self.say(&diagnostic::render(&problem, &job.program.source, "", self.style))?,
                },
            }
        }
        Ok(false)
    }

    /// Shows the moves after the first `listed`; after the last, the menu starts again.
    fn list(&mut self, listed: &mut u64) -> Result<(), Failure> {
        let page = self.work(|play| play.menu(*listed, MENU_LENGTH))?;
        *listed = if page.has_more { *listed + page.moves.len() as u64 } else { 0 };
        Ok(self.say(&report::menu(self.play.guide.job.rules, &page))?)
    }

    /// `None` at the end of the input.
    fn read(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        console::allow_progress(false);
        let line = if let Some(editor) = &mut self.editor {
            signals::while_waiting(|| editor.readline(prompt)).ok().inspect(|line| drop(editor.add_history_entry(line)))
        } else {
            self.say(prompt)?;
            let mut bytes = Vec::new();
            let mut stdin = io::stdin().lock().take(MAX_FILE_BYTES as u64);
            let read = signals::while_waiting(|| stdin.read_until(b'\n', &mut bytes));
            let count =
                read.map_err(|error| Diagnostic::error(format!("cannot read a move: {}", input::reason(&error))))?;
            if count == MAX_FILE_BYTES {
                return Err(Diagnostic::error("a line of the input is too long to be a move")
                    .help("give one move a line")
                    .into());
            }
            let line = printable(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_end());
            if !io::stdin().is_terminal() {
                self.say(&format!("{line}\n"))?;
            }
            (count > 0).then_some(line)
        };
        console::allow_progress(true);
        Ok(line)
    }
}
