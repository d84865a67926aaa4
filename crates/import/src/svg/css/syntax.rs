//! Cuts CSS text apart, with the crate `cssparser`.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Delimiter, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token,
};

/// One item of a style sheet or of a block. Its parts are still text.
pub(super) enum Statement<'a> {
    Declaration { name: &'a str, value: &'a str, is_important: bool },
    Rule { selectors: &'a str, body: &'a str },
    AtRule { name: CowRcStr<'a>, prelude: &'a str, body: Option<&'a str> },
}

type Parsed<T> = Result<T, ParseError<()>>;

/// Hands over each part of a statement as it is written.
struct Cutter {
    takes_rules: bool,
}

/// Gives `take` each statement in turn, for as long as it says true. What is malformed is passed
/// over, as in a browser. Only a block has declarations.
pub(super) fn statements<'a>(
    text: &'a str,
    is_block: bool,
    take: impl FnMut(Statement<'a>) -> bool,
) {
    let (input, cutter) = (&mut Parser::new(text), &mut Cutter { takes_rules: true });
    if is_block {
        RuleBodyParser::new(input, cutter).flatten().all(take);
    } else {
        StyleSheetParser::new(input, cutter).flatten().all(take);
    }
}

/// The same for a `style` attribute.
pub(super) fn declarations<'a>(text: &'a str, take: impl FnMut(Statement<'a>) -> bool) {
    RuleBodyParser::new(&mut Parser::new(text), &mut Cutter { takes_rules: false })
        .flatten()
        .all(take);
}

/// All that is left, less the spaces and comments at its ends.
fn rest<'a>(input: &mut Parser<'a>) -> &'a str {
    input.skip_whitespace();
    let (start, mut end) = (input.position(), input.position());
    while let Ok(token) = input.next() {
        if opens_block(token) {
            // An error only means that the block was not looked into.
            let _: Parsed<()> = input.parse_nested_block(|_| Ok(()));
        }
        end = input.position();
    }
    input.slice(start..end)
}

fn opens_block(token: &Token) -> bool {
    use Token::{CurlyBracketBlock, Function, ParenthesisBlock, SquareBracketBlock};
    matches!(token, Function(_) | ParenthesisBlock | SquareBracketBlock | CurlyBracketBlock)
}

impl<'a> DeclarationParser<'a> for Cutter {
    type Declaration = Statement<'a>;
    type Error = ();

    fn parse_value(
        &mut self,
        _: CowRcStr<'a>,
        input: &mut Parser<'a>,
        start: &ParserState,
    ) -> Parsed<Statement<'a>> {
        let head = input.slice_from(start.position());
        let name =
            head.split(|it: char| it.is_whitespace() || ":/".contains(it)).next().unwrap_or(head);
        // A brace shows that this is a nested rule, such as `g:first-child { … }`.
        let ends = Delimiter::Bang | Delimiter::CurlyBracketBlock;
        let value = input.parse_until_before(ends, |value| Parsed::Ok(rest(value)))?;
        let is_important = input.try_parse(cssparser::parse_important).is_ok();
        input.expect_exhausted()?;
        Ok(Statement::Declaration { name, value, is_important })
    }
}

impl<'a> QualifiedRuleParser<'a> for Cutter {
    type Prelude = &'a str;
    type QualifiedRule = Statement<'a>;
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'a>) -> Parsed<&'a str> {
        Ok(rest(input))
    }

    fn parse_block(
        &mut self,
        selectors: &'a str,
        _: &ParserState,
        input: &mut Parser<'a>,
    ) -> Parsed<Statement<'a>> {
        Ok(Statement::Rule { selectors, body: rest(input) })
    }
}

impl<'a> AtRuleParser<'a> for Cutter {
    type Prelude = (CowRcStr<'a>, &'a str);
    type AtRule = Statement<'a>;
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'a>,
        input: &mut Parser<'a>,
    ) -> Parsed<Self::Prelude> {
        Ok((name, rest(input)))
    }

    fn rule_without_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
    ) -> Result<Statement<'a>, ()> {
        Ok(Statement::AtRule { name, prelude, body: None })
    }

    fn parse_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'a>,
    ) -> Parsed<Statement<'a>> {
        Ok(Statement::AtRule { name, prelude, body: Some(rest(input)) })
    }
}

impl<'a> RuleBodyItemParser<'a, Statement<'a>, ()> for Cutter {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        self.takes_rules
    }
}

/// The parts between the commas that are in no brackets.
pub(super) fn list(text: &str) -> Vec<&str> {
    Parser::new(text).parse_comma_separated(|part| Parsed::Ok(rest(part))).unwrap_or_default()
}

/// Each word, number, call and pair of brackets.
pub(super) fn terms(text: &str) -> Vec<&str> {
    let (mut input, mut terms) = (Parser::new(text), Vec::new());
    loop {
        input.skip_whitespace();
        let start = input.position();
        match input.next() {
            Ok(token) if opens_block(token) => drop(input.parse_nested_block(|_| Parsed::Ok(()))),
            Ok(_) => {}
            Err(_) => return terms,
        }
        terms.push(input.slice_from(start));
    }
}

/// The name and the arguments in the `name(arguments)` that `text` begins with, and what follows.
pub(in crate::svg) fn leading_call(text: &str) -> Option<(&str, &str, &str)> {
    let mut input = Parser::new(text);
    input
        .next()
        .ok()
        .filter(|token| matches!(token, Token::Function(_) | Token::ParenthesisBlock))?;
    let arguments = input.parse_nested_block(|inside| Parsed::Ok(rest(inside))).ok()?;
    Some((text.split('(').next()?.trim(), arguments, &text[input.position().byte_index()..]))
}

/// The same if nothing follows.
pub(super) fn call(text: &str) -> Option<(&str, &str)> {
    leading_call(text).filter(|call| call.2.trim().is_empty()).map(|call| (call.0, call.1))
}

/// A number or a percentage.
pub(in crate::svg) fn fraction(text: &str) -> Option<f64> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    number.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number / whole)
}

/// The items of a list, between commas or spaces.
pub(in crate::svg) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it == ',' || it.is_whitespace()).filter(|word| !word.is_empty())
}
