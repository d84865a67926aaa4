//! G-code's variables and arithmetic, as in `#1 = 0.5` and `X[#1 * 72]`.

use std::collections::HashMap;

const MAX_VARIABLES: usize = 10_000;

#[derive(Default)]
pub(super) struct Variables(HashMap<Vec<u8>, f64>);

impl Variables {
    /// Puts numbers in place of the variables and brackets of a cleaned line, and takes its
    /// assignments out. `None` if it has a function, or a variable that was never set.
    pub(super) fn resolve(&mut self, mut code: &[u8]) -> Option<Vec<u8>> {
        let (mut plain, mut assigned) = (Vec::new(), Vec::new());
        while let [first, after @ ..] = code {
            let is_signed = matches!(code, [b'-' | b'+', b'#' | b'[', ..]);
            let value;
            if let Some((name, [b'=', rest @ ..])) = variable(code) {
                (value, code) = self.operand(rest)?;
                assigned.push((name.to_vec(), value));
            } else if is_signed || b"#[".contains(first) {
                (value, code) = self.operand(code)?;
                let is_word = plain.last().is_some_and(u8::is_ascii_uppercase);
                (is_word && value.abs() < 1e15)
                    .then(|| plain.extend(format!("{value:.9}").bytes()))?;
            } else {
                plain.push(*first);
                code = after;
            }
        }
        // A line reads the values from before its own assignments.
        self.0.extend(assigned);
        (self.0.len() <= MAX_VARIABLES).then_some(plain)
    }

    fn operand<'a>(&self, code: &'a [u8]) -> Option<(f64, &'a [u8])> {
        match code {
            [b'-', rest @ ..] => self.operand(rest).map(|(value, rest)| (-value, rest)),
            [b'+', rest @ ..] => self.operand(rest),
            [b'[', rest @ ..] => self.sum(rest),
            [b'#', ..] => variable(code).and_then(|(name, rest)| Some((*self.0.get(name)?, rest))),
            _ => {
                let length =
                    code.iter().take_while(|it| it.is_ascii_digit() || **it == b'.').count();
                Some((str::from_utf8(&code[..length]).ok()?.parse().ok()?, &code[length..]))
            }
        }
    }

    /// Reads through the closing bracket.
    fn sum<'a>(&self, code: &'a [u8]) -> Option<(f64, &'a [u8])> {
        let (mut total, (mut product, mut code)) = (0.0, self.operand(code)?);
        loop {
            let (operator, rest) = code.split_first()?;
            if *operator == b']' {
                return Some((total + product, rest));
            }
            let value;
            (value, code) = self.operand(rest)?;
            (total, product) = match operator {
                b'*' => (total, product * value),
                b'/' => (total, product / value),
                b'+' => (total + product, value),
                b'-' => (total + product, -value),
                _ => return None,
            };
        }
    }
}

/// Splits off the name in `#12` or `#<depth>`.
fn variable(code: &[u8]) -> Option<(&[u8], &[u8])> {
    let rest = code.strip_prefix(b"#")?;
    let length = match rest {
        [b'<', ..] => rest.iter().position(|&byte| byte == b'>')? + 1,
        _ => rest.iter().take_while(|byte| byte.is_ascii_digit()).count(),
    };
    (length > 0).then(|| rest.split_at(length))
}
