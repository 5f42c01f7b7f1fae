//! A grid of `0.0` and `1.0`, as numpy, pandas, MATLAB and spreadsheets write one.

use std::borrow::Cow;

use crate::formats::signs::{DELIMITERS, WRAPPING};

/// `text` with its numbers written as `0` and `1`, if it is a grid of decimals. A row of zeros on
/// dots looks like a number too, so some line must have two numbers.
pub(super) fn as_digits(text: &str) -> Cow<'_, str> {
    let has_decimals = |line: &str| {
        is_all_numbers(line)
            && fields(line).nth(1).is_some()
            && fields(line).any(|field| field.len() > 1 && digit_of(field).is_some())
    };
    if !text.lines().any(has_decimals) {
        return text.into();
    }
    let mut plain = String::new();
    for line in text.lines() {
        if line.trim_start().starts_with(['!', '#']) {
            plain += line;
        } else if is_all_numbers(line) && !line.trim_end_matches([',', ' ']).contains(DELIMITERS) {
            // Join with commas, since in a grid of ones alone a blank would be taken for a dead cell.
            let digits = fields(line).map(|field| digit_of(field).unwrap_or(field));
            plain += &Vec::from_iter(digits).join(",");
        } else {
            for (field, separator) in pieces(line) {
                plain += digit_of(field).unwrap_or(field);
                plain += separator;
            }
        }
        plain.push('\n');
    }
    plain.into()
}

/// Each field of `line`, and the character that ends it. Between semicolons or tabs, a comma is a
/// decimal point.
fn pieces(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_comma_decimal = line.contains([';', '\t']);
    let ends_field = move |sign: char| {
        (sign == ' ' || DELIMITERS.contains(&sign) || WRAPPING.contains(&sign))
            && !(sign == ',' && is_comma_decimal)
    };
    line.split_inclusive(ends_field).map(move |piece| {
        let field = piece.strip_suffix(ends_field).unwrap_or(piece);
        (field, &piece[field.len()..])
    })
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let fields = pieces(line).map(|(field, _)| field);
    fields.filter(|field| !field.is_empty())
}

fn is_all_numbers(line: &str) -> bool {
    fields(line).all(|field| number_in(field).is_some())
}

fn number_in(field: &str) -> Option<f64> {
    field.replace(',', ".").parse().ok()
}

/// The digit for a decimal that equals 0 or 1. Digits without a point may be a packed row, and give
/// None.
fn digit_of(field: &str) -> Option<&'static str> {
    let has_point = field.contains(['.', ',', 'e', 'E']);
    match number_in(field).filter(|_| has_point && field.starts_with(['0', '1', '-']))? {
        0.0 => Some("0"),
        1.0 => Some("1"),
        _ => None,
    }
}
