//! Spells out the built-in functions that are ranges, splices or comprehensions in disguise.

use super::Lowering;
use super::expressions::constant;
use crate::ir::{Clause, Comprehension, Expr, Kind, Operator, Relation};
use crate::lang::rules::{self, BinaryOp, Builtin, Pattern};

/// With more lists than this, `cartesian` counts through its choices instead of nesting a loop for each.
const MAX_NESTED_FACTORS: usize = 8;

/// The item and the clauses of a comprehension.
type Cases = (Expr, Vec<Clause>);

impl Lowering<'_> {
    /// The call `whole` of `function`, whose arguments have been lowered.
    pub(super) fn spelled_out(&mut self, function: Builtin, args: Vec<Expr>, whole: &rules::Expr) -> Expr {
        let (args, cases): (_, fn(&mut Self, &[Expr]) -> Cases) = match function {
            Builtin::Indices => return self.indices(&args[0]),
            Builtin::RemoveAt => return self.without_place(&args[0], &args[1]),
            Builtin::Links => (args, Self::links),
            Builtin::Cartesian => match args.len() {
                1 => (args, Self::counted_choices),
                ..=MAX_NESTED_FACTORS => (args, Self::nested_choices),
                _ => (vec![self.node(Kind::List(args))], Self::counted_choices),
            },
            _ => return self.node(Kind::Function(function, args)),
        };
        let constant = constant(whole, &args);
        let mut bindings = Vec::new();
        let name = |arg: Expr| {
            if arg.is_atom() {
                return arg;
            }
            let slot = self.new_slot();
            bindings.push((slot, arg));
            self.local(slot)
        };
        let names: Vec<Expr> = args.into_iter().map(name).collect();
        let (item, clauses) = cases(self, &names);
        let list = self.node(Kind::Comprehension(Box::new(Comprehension { item, clauses, constant })));
        bindings.into_iter().rfold(list, |body, (slot, arg)| self.node(Kind::Let(Pattern::Slot(slot), arg, body)))
    }

    fn without_place(&mut self, list: &Expr, place: &Expr) -> Expr {
        self.shared(list.clone(), |this, list| {
            this.shared(place.clone(), |this, place| {
                let is_place = this.compare(Relation::In, place.clone(), this.indices(&list));
                let rest = this.node(Kind::Splice(list, place, this.node(Kind::List(Vec::new()))));
                this.node(Kind::Checked(is_place, "a place is outside its list", rest))
            })
        })
    }

    fn nested_choices(&mut self, lists: &[Expr]) -> Cases {
        let (items, clauses) = lists.iter().map(|list| self.each(list.clone())).unzip();
        (self.node(Kind::List(items)), clauses)
    }

    /// The places of a choice are the digits of its number, in the bases that are the lists' lengths.
    fn counted_choices(&mut self, args: &[Expr]) -> Cases {
        let lists = &args[0];
        let (choices, (place, each_list)) = (self.choices_from(lists, self.int(0)), self.each(self.indices(lists)));
        let (number, each_choice) = self.each(self.below(choices));
        let list = self.index(lists, &place);
        let stride = self.choices_from(lists, self.arithmetic(Operator::Add, place, self.int(1)));
        let digit = self.binary(BinaryOp::FloorDivide, number, stride);
        let digit = self.binary(BinaryOp::Remainder, digit, self.length(&list));
        (self.node(Kind::Comprehension(plain(self.index(&list, &digit), vec![each_list]))), vec![each_choice])
    }

    /// The product of the lengths of the lists from place `first` on.
    fn choices_from(&mut self, lists: &Expr, first: Expr) -> Expr {
        let (place, each) = self.each(self.indices(lists));
        let counts = Clause::Filter(self.compare(Relation::AtLeast, place.clone(), first));
        self.node(Kind::Fold(Builtin::Product, plain(self.length(&self.index(lists, &place)), vec![each, counts])))
    }

    fn links(&mut self, args: &[Expr]) -> Cases {
        let (vertices, edges) = (self.below(args[0].clone()), &args[1]);
        let (edge, each_edge) = self.each(edges.clone());
        let [a, b] = self.ends(&edge).map(|end| self.compare(Relation::In, end, vertices.clone()));
        let all_inside = self.node(Kind::Fold(Builtin::All, plain(self.and(a, b), vec![each_edge])));
        let is_graph = self.and(self.compare(Relation::AtLeast, args[0].clone(), self.int(0)), all_inside);
        let (vertex, each_vertex) = self.each(self.node(Kind::Checked(is_graph, "an edge has no vertex", vertices)));

        let (edge, each_edge) = self.each(edges.clone());
        let [a, b] = self.ends(&edge);
        let [at_a, at_b] = [&a, &b].map(|end| self.compare(Relation::Equal, end.clone(), vertex.clone()));
        let clauses = vec![each_edge, Clause::Filter(self.or(at_a.clone(), at_b))];
        (self.node(Kind::Comprehension(plain(self.node(Kind::If(at_a, b, a)), clauses))), vec![each_vertex])
    }

    fn ends(&self, edge: &Expr) -> [Expr; 2] {
        [0, 1].map(|place| self.index(edge, &self.int(place)))
    }

    /// A new name for each item of `list`, and the clause that binds it.
    fn each(&mut self, list: Expr) -> (Expr, Clause) {
        let slot = self.new_slot();
        (self.local(slot), Clause::Bind(Pattern::Slot(slot), list))
    }

    fn index(&self, list: &Expr, place: &Expr) -> Expr {
        self.node(Kind::Index(list.clone(), place.clone()))
    }

    fn length(&self, list: &Expr) -> Expr {
        self.node(Kind::Function(Builtin::Len, vec![list.clone()]))
    }

    fn indices(&self, list: &Expr) -> Expr {
        self.below(self.length(list))
    }

    /// `0..count - 1`
    fn below(&self, count: Expr) -> Expr {
        self.node(Kind::Range(self.int(0), self.arithmetic(Operator::Subtract, count, self.int(1))))
    }
}

fn plain(item: Expr, clauses: Vec<Clause>) -> Box<Comprehension> {
    Box::new(Comprehension { item, clauses, constant: None })
}
