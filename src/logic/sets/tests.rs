//! Sets against plain arithmetic.

use super::{Automaton, Base, LinearExpr, Logic, Set, Test};
use crate::base::limits::Budget;

fn logics() -> [Logic; 3] {
    [Base::Binary, Base::Fibonacci, Base::Pell].map(|base| Logic::new(base, &Budget::default(), u64::MAX))
}

fn random_test(logic: &Logic, random: &mut fastrand::Rng) -> (Set, impl Fn(&[i64]) -> bool + use<>) {
    let terms = (0..3).map(|var| (var, random.i64(-2..=2))).filter(|term| term.1 != 0).collect();
    let form = LinearExpr { constant: random.i64(-24..=24), terms };
    let test = [Test::Zero, Test::NotNegative, Test::MultipleOf(random.i64(1..=3))][random.usize(..3)];
    let set = logic.test(&form, test).unwrap();
    (set, move |values: &[i64]| {
        let value = form.at(values).unwrap();
        let passes = match test {
            Test::Zero => value == 0,
            Test::NotNegative => value >= 0,
            Test::MultipleOf(divisor) => value % divisor == 0,
        };
        assert!(test.plainly(&form).is_none_or(|plain| plain == passes));
        passes
    })
}

#[test]
fn operations_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(8);
    for logic in logics() {
        for _ in 0..12 {
            let ((a, in_a), (b, in_b)) = (random_test(&logic, &mut random), random_test(&logic, &mut random));
            let [and, or, without, differ] =
                [Logic::and, Logic::or, Logic::without, Logic::differ].map(|join| join(&logic, &a, &b).unwrap());
            let outside = logic.without(&Automaton::everything(), &a).unwrap();
            let renamed = logic.rename(&a, &[2, 0, 0]).unwrap();
            let shadow = logic.exists(&without, |var| var == 1).unwrap();
            for round in 0..150 {
                let most = if round < 120 { 20 } else { 1 << 50 };
                let at = [(); 3].map(|()| random.i64(0..most));
                let (x, y) = (in_a(&at), in_b(&at));
                let found = [&and, &or, &without, &differ, &outside, &renamed].map(|set| set.contains(logic.base, &at));
                assert_eq!(found, [x && y, x || y, x && !y, x != y, !x, in_a(&[at[2], at[0], at[0]])]);
                if most == 20 {
                    let some = (0..120).map(|hidden| [at[0], hidden, at[2]]).any(|at| in_a(&at) && !in_b(&at));
                    assert_eq!(shadow.contains(logic.base, &at), some);
                }
            }
            let escaping = logic
                .uncovered(&logic.exists(&b, |var| var == 2).unwrap(), &[and.clone(), renamed.clone()], 2)
                .unwrap();
            let left = [&b, &and, &renamed].map(|set| logic.exists(set, |var| var == 2).unwrap());
            let left = logic.without(&logic.without(&left[0], &left[1]).unwrap(), &left[2]).unwrap();
            assert!(escaping.map_or(left.is_empty(), |at| left.contains(logic.base, &at)));
            let first = logic.first(&or, &[1, 0, 2], 3).unwrap();
            let mut near = (0..4096).map(|index| [index / 16 % 16, index / 256, index % 16]);
            if let Some(near) = near.find(|at| in_a(at) || in_b(at)) {
                let first = first.unwrap();
                assert!(
                    (in_a(&first) || in_b(&first)) && (first[1], first[0], first[2]) <= (near[1], near[0], near[2])
                );
            }
            assert!(and.member(logic.base, 3).unwrap().map_or(and.is_empty(), |at| in_a(&at) && in_b(&at)));
        }
    }
}

#[test]
fn the_least_member_is_found_however_far() {
    for logic in logics() {
        let far = logic.test(&LinearExpr::var(0).offset(-1_000_000_000_000).unwrap(), Test::NotNegative).unwrap();
        let sevens = logic.test(&LinearExpr::var(0), Test::MultipleOf(7)).unwrap();
        let least = logic.and(&far, &sevens).unwrap().member(logic.base, 1).unwrap();
        assert_eq!(least, Some(vec![1_000_000_000_006]));
    }
}

#[test]
fn running_out_of_work_gives_no_set() {
    let form = LinearExpr { constant: 3, terms: vec![(0, 5), (1, -3)] };
    let attempt = |steps| {
        let logic = Logic::new(Base::Binary, &Budget::default(), steps);
        logic.exists(&logic.test(&form, Test::Zero)?, |var| var == 1)
    };
    let whole = attempt(u64::MAX).unwrap();
    assert!(attempt(10).is_err());
    assert!((0..1000).filter_map(|steps| attempt(steps).ok()).all(|set| set == whole));
}
