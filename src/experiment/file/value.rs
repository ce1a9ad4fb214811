//! TOML values that know their place, read as the types that an experiment needs.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use toml::Spanned;
use toml::de::DeValue;

use super::origin::{Origin, error_at};
use crate::experiment::description::Sweep;
use crate::input::{InputError, Source, suggest};

/// The most combinations in one sweep.
const MAX_POINTS: u64 = 10_000;

type Result<T> = std::result::Result<T, InputError>;

/// The value of a key, or one item of its list.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub(super) source: &'a Arc<Source>,
    pub(super) key: &'a str,
    pub(super) key_offset: usize,
    pub(super) value: &'a Spanned<DeValue<'a>>,
}

/// A table's entries, in the order of the file.
pub(super) struct Table<'a> {
    whole: Value<'a>,
    pub(super) entries: Vec<Value<'a>>,
}

impl<'a> Value<'a> {
    pub(super) fn error(&self, message: impl Into<String>) -> InputError {
        error_at(self.source, self.value.span().start, message)
    }

    pub(super) fn key_error(&self, message: impl Into<String>) -> InputError {
        error_at(self.source, self.key_offset, message)
    }

    pub(super) fn is_list(&self) -> bool {
        self.value.get_ref().is_array()
    }

    pub(super) fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    /// Text, a number or a truth value, as text.
    pub(super) fn text(&self) -> Result<String> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map(|number| number.to_string())
                .map_err(|_| self.error(format!("`{}` is too large", self.key))),
            DeValue::Float(number) => Ok(number.as_str().to_owned()),
            DeValue::Boolean(truth) => Ok(truth.to_string()),
            other => Err(self.error(format!(
                "`{}` takes text or a number, not this {}",
                self.key,
                other.type_str()
            ))),
        }
    }

    pub(super) fn parse<T, E: Display>(
        &self,
        parse: impl FnOnce(&str) -> std::result::Result<T, E>,
    ) -> Result<T> {
        parse(&self.text()?).map_err(|cause| self.error(cause.to_string()))
    }

    pub(super) fn number(&self, range: RangeInclusive<u64>) -> Result<u64> {
        self.parse(|text| {
            text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                format!(
                    "`{}` is {text}, but it must be a whole number from {} to {}",
                    self.key,
                    range.start(),
                    range.end()
                )
            })
        })
    }

    pub(super) fn truth(&self) -> Result<bool> {
        self.parse(|text| text.parse().map_err(|_| format!("`{}` is true or false", self.key)))
    }

    /// A single value is a list of one.
    pub(super) fn items(&self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..*self }).collect(),
            _ => vec![*self],
        }
    }

    /// At least one.
    pub(super) fn each<T>(&self, read: impl Fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.items();
        if items.is_empty() {
            return Err(self.error(format!("the list of `{}` is empty", self.key)));
        }
        items.iter().map(read).collect()
    }

    /// One value, a list without its repetitions, or `{ from, to, step }`.
    pub(super) fn values(&self) -> Result<Vec<String>> {
        if !self.is_table() {
            let mut seen = std::collections::HashSet::new();
            return Ok(self
                .each(Self::text)?
                .into_iter()
                .filter(|value| seen.insert(value.clone()))
                .collect());
        }
        let range = self.table()?.with_keys(&["from", "to", "step"])?;
        let from = range.require("from")?.number(0..=u64::MAX)?;
        let to = range.require("to")?.number(from..=u64::MAX)?;
        let step = range.number("step", 1..=u64::from(u32::MAX))?.unwrap_or(1);
        if (to - from) / step >= MAX_POINTS {
            return Err(self.error(format!("this range has over {MAX_POINTS} values")));
        }
        Ok((from..=to).step_by(step as usize).map(|value| value.to_string()).collect())
    }

    pub(super) fn table(&self) -> Result<Table<'a>> {
        let DeValue::Table(table) = self.value.get_ref() else {
            return Err(self.error(format!(
                "`{}` takes a table, not this {}",
                self.key,
                self.value.get_ref().type_str()
            )));
        };
        let entries = table.iter().map(|(key, value)| Self {
            key: key.get_ref(),
            key_offset: key.span().start,
            value,
            ..*self
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| entry.key_offset);
        Ok(Table { whole: *self, entries })
    }

    pub(super) fn origin(&self) -> Origin {
        let mut words = Vec::new();
        self.gather_words(&mut words);
        Origin::new(self.source, self.value.span().start, words)
    }

    fn gather_words(&self, words: &mut Vec<(String, usize)>) {
        match self.value.get_ref() {
            DeValue::Array(_) => self.items().iter().for_each(|item| item.gather_words(words)),
            DeValue::Table(_) => {
                for entry in self.table().into_iter().flat_map(|table| table.entries) {
                    words.push((entry.key.to_owned(), entry.key_offset));
                    entry.gather_words(words);
                }
            }
            _ => words.extend(self.text().map(|text| (text, self.value.span().start))),
        }
    }
}

impl<'a> Table<'a> {
    /// Refuses any other key.
    pub(super) fn with_keys(self, known: &[&str]) -> Result<Self> {
        let Some(entry) = self.entries.iter().find(|entry| !known.contains(&entry.key)) else {
            return Ok(self);
        };
        let place = if self.whole.key.is_empty() {
            "an experiment".to_owned()
        } else {
            format!("`{}`", self.whole.key)
        };
        let error = entry.key_error(format!("{place} has no key `{}`", entry.key));
        Err(error.help(match entry.key {
            key if !self.whole.key.is_empty() && super::read::TOP_KEYS.contains(&key) => {
                format!("move `{key}` above the first line in [brackets]")
            }
            key => suggest(key, known),
        }))
    }

    pub(super) fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.iter().find(|entry| entry.key == key).copied()
    }

    pub(super) fn require(&self, key: &str) -> Result<Value<'a>> {
        self.get(key)
            .ok_or_else(|| self.whole.error(format!("this `{}` needs the key `{key}`", self.whole.key)))
    }

    pub(super) fn read<T>(&self, key: &str, read: impl FnOnce(&Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).as_ref().map(read).transpose()
    }

    pub(super) fn number(&self, key: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        self.read(key, |value| value.number(range))
    }

    pub(super) fn texts(&self, key: &str) -> Result<Vec<String>> {
        self.items(key).iter().map(Value::text).collect()
    }

    pub(super) fn items(&self, key: &str) -> Vec<Value<'a>> {
        self.get(key).map(|value| value.items()).unwrap_or_default()
    }

    /// All entries but those of the keys in `except`.
    pub(super) fn sweep(&self, except: &[&str]) -> Result<Sweep> {
        let (mut sweep, mut points) = (Sweep::default(), 1);
        for entry in self.entries.iter().filter(|entry| !except.contains(&entry.key)) {
            if !entry.is_list() && !entry.is_table() {
                sweep.fixed.insert(entry.key.to_owned(), entry.text()?);
                continue;
            }
            let values = entry.values()?;
            points *= values.len() as u64;
            if points > MAX_POINTS {
                return Err(entry.error(format!("these lists have over {MAX_POINTS} combinations")));
            }
            sweep.swept.insert(entry.key.to_owned(), values);
        }
        Ok(sweep)
    }
}
