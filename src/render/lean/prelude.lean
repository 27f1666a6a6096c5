set_option linter.all false
set_option linter.unusedVariables false
set_option maxHeartbeats 4000000
set_option maxRecDepth 20000

/-! ## Winning and losing, in any game -/

structure Game (S : Type) where
  /-- A legal move leads from the first position to the second. -/
  move : S → S → Prop
  /-- A rule ends the game here. -/
  over : S → Prop
  /-- Where the game is over: the player to move has won. Otherwise that player has lost. -/
  won : S → Prop
  /-- The player who moved to this position moves again. -/
  again : S → Prop

mutual
/-- The player to move can force a win. -/
inductive Wins {S : Type} (g : Game S) : S → Prop
  | at_end {s} : g.over s → g.won s → Wins g s
  | by_move {s t} : ¬ g.over s → g.move s t → ¬ g.again t → Loses g t → Wins g s
  | by_moving_again {s t} : ¬ g.over s → g.move s t → g.again t → Wins g t → Wins g s
/-- The player to move loses against best play. So does one who has no move, unless a rule says otherwise. -/
inductive Loses {S : Type} (g : Game S) : S → Prop
  | at_end {s} : g.over s → ¬ g.won s → Loses g s
  | whatever_the_move {s} : ¬ g.over s →
      (∀ t, g.move s t → ¬ g.again t → Wins g t) → (∀ t, g.move s t → g.again t → Loses g t) → Loses g s
end

/-! ## Tools for the proofs. Lean checks them, so a reader may skip to the rules. -/

namespace Tool

/-- If play ends, every move from a loss leads to a win, and every win has a move to a loss, then both are what they are called. -/
theorem settle {S : Type} (g : Game S) (Valid Lost Winning : S → Prop) (a b : S → Int)
    (ends : ∀ s t, Valid s → ¬ g.over s → g.move s t →
      Valid t ∧ (a s ≥ 0 ∧ a t < a s ∨ a s = a t ∧ b s ≥ 0 ∧ b t < b s))
    (lost_end : ∀ s, Valid s → Lost s → g.over s → ¬ g.won s)
    (won_end : ∀ s, Valid s → Winning s → g.over s → ¬ ¬ g.won s)
    (lose : ∀ s t, Valid s → Lost s → ¬ g.over s → g.move s t → ¬ g.again t ∧ Winning t ∨ g.again t ∧ Lost t)
    (win : ∀ s, Valid s → Winning s → ¬ g.over s → ∃ t, g.move s t ∧ (¬ g.again t ∧ Lost t ∨ g.again t ∧ Winning t))
    (s : S) (valid : Valid s) : (Lost s → Loses g s ∧ ¬ Wins g s) ∧ (Winning s → Wins g s ∧ ¬ Loses g s) := by
  have next := fun t (o : ¬ g.over s) (m : g.move s t) =>
    settle g Valid Lost Winning a b ends lost_end won_end lose win t (ends s t valid o m).1
  by_cases o : g.over s
  · refine ⟨fun l => ⟨.at_end o (lost_end s valid l o), fun w => ?_⟩, fun w => ?_⟩
    · cases w with
      | at_end _ won => exact lost_end s valid l o won
      | by_move n => exact n o
      | by_moving_again n => exact n o
    · refine ⟨.at_end o (Classical.not_not.mp (won_end s valid w o)), fun l => ?_⟩
      cases l with
      | at_end _ lost => exact won_end s valid w o lost
      | whatever_the_move n => exact n o
  · refine ⟨fun l => ?_, fun w => ?_⟩
    · have passes := fun t m (n : ¬ g.again t) => (next t o m).2 ((lose s t valid l o m).resolve_right (n ·.1)).2
      have keeps := fun t m (y : g.again t) => (next t o m).1 ((lose s t valid l o m).resolve_left (·.1 y)).2
      refine ⟨.whatever_the_move o (fun t m n => (passes t m n).1) (fun t m y => (keeps t m y).1), fun w => ?_⟩
      cases w with
      | at_end y => exact o y
      | by_move _ m n l => exact (passes _ m n).2 l
      | by_moving_again _ m y w => exact (keeps _ m y).2 w
    · obtain ⟨t, m, ⟨n, l⟩ | ⟨y, w⟩⟩ := win s valid w o
      · refine ⟨.by_move o m n ((next t o m).1 l).1, fun lost => ?_⟩
        cases lost with
        | at_end y => exact o y
        | whatever_the_move _ all => exact ((next t o m).1 l).2 (all t m n)
      · refine ⟨.by_moving_again o m y ((next t o m).2 w).1, fun lost => ?_⟩
        cases lost with
        | at_end y => exact o y
        | whatever_the_move _ _ all => exact ((next t o m).2 w).2 (all t m y)
termination_by ((a s + 1).toNat, (b s + 1).toNat)
decreasing_by
  rcases (ends s t valid o m).2 with h | h
  · exact Prod.Lex.left _ _ (by omega)
  · rw [h.1]; exact Prod.Lex.right _ (by omega)

variable {p q r s t : Prop}

theorem spelled (h : p → (q → r) ∧ (s → t)) : ¬ p ∨ (¬ q ∨ r) ∧ (¬ s ∨ t) := by
  by_cases p <;> by_cases q <;> by_cases s <;> simp_all
theorem cut (p : Prop) (yes : p → False) (no : ¬ p → False) : False := no yes
theorem either (h : p ∨ q) (left : p → False) (right : q → False) : False := h.elim left right
theorem lacks (h : ¬ (p ∧ q)) (left : ¬ p → False) (right : ¬ q → False) : False :=
  left fun a => right fun b => h ⟨a, b⟩
theorem head (h : ¬ (p ∨ q)) : ¬ p := fun a => h (.inl a)
theorem tail (h : ¬ (p ∨ q)) : ¬ q := fun b => h (.inr b)
theorem so (h : ¬ ¬ p) : p := Classical.not_not.mp h
theorem agree (h : p ↔ q) : p ∧ q ∨ ¬ p ∧ ¬ q := by by_cases p <;> simp_all
theorem differ (h : ¬ (p ↔ q)) : p ∧ ¬ q ∨ ¬ p ∧ q := by by_cases p <;> simp_all

theorem legal {S : Type} {_ : Decidable p} {a b : S} (h : (if p then some a else none) = some b) : p ∧ a = b := by
  split at h <;> simp_all

theorem stuck_is {_ : Decidable p} (can : q → p) (must : p → q) :
    (if p then 0 else 1 : Int) = 0 ∧ q ∨ (if p then 0 else 1 : Int) = 1 ∧ ¬ q := by
  by_cases p <;> simp_all

theorem multiple {d M : Int} (positive : 0 < M) (h : M ∣ d) :
    d ≤ -3 * M ∨ d = -2 * M ∨ d = -M ∨ d = 0 ∨ d = M ∨ d = 2 * M ∨ 3 * M ≤ d := by
  obtain ⟨c, rfl⟩ := h
  have low := fun h : c ≤ -3 => Int.mul_le_mul_of_nonneg_left h (Int.le_of_lt positive)
  have high := fun h : 3 ≤ c => Int.mul_le_mul_of_nonneg_left h (Int.le_of_lt positive)
  have : c ≤ -3 ∨ c = -2 ∨ c = -1 ∨ c = 0 ∨ c = 1 ∨ c = 2 ∨ 3 ≤ c := by omega
  rcases this with h | rfl | rfl | rfl | rfl | rfl | h
  · exact .inl (by have := low h; omega)
  · exact .inr (.inl (by omega))
  · exact .inr (.inr (.inl (by omega)))
  · exact .inr (.inr (.inr (.inl (by omega))))
  · exact .inr (.inr (.inr (.inr (.inl (by omega)))))
  · exact .inr (.inr (.inr (.inr (.inr (.inl (by omega))))))
  · exact .inr (.inr (.inr (.inr (.inr (.inr (by have := high h; omega))))))

theorem divides (a M : Int) : M ∣ a - a % M := ⟨a / M, by have := Int.emod_def a M; omega⟩

theorem remainder (a M : Int) (positive : 0 < M) : 0 ≤ a % M ∧ a % M < M ∧ (a < 0 ∨ a % M ≤ a) := by
  have below := Int.emod_lt_of_pos a positive
  have := multiple positive (divides a M)
  exact ⟨Int.emod_nonneg a (by omega), below, by omega⟩

theorem remainders (a M b N : Int) (same : M = N) : M ∣ a - a % M - (b - b % N) :=
  Int.dvd_sub (divides a M) (same ▸ divides b M)

end Tool

/-- Linear arithmetic on integers. -/
macro "arithmetic" : tactic => `(tactic| first | lia | omega | grind)
