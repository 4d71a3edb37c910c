"""English."""

from notes2cards.cards.languages.language import Language, Phrases

ENGLISH = Language(
    code="en",
    proof="Proof",
    common=Phrases(
        "a, all, an, and, any, are, as, at, be, by, can, each, every, for, from, has, have, if,"
        " iff, in, is, it, its, let, not, of, on, or, some, such, suppose, that, the, then, there,"
        " this, to, we, where, which, with"
    ),
    articles=Phrases("a, an, the, its, their"),
    prepositions=Phrases(
        "of, on, in, at, to, for, by, from, with, over, under, between, into, onto, as, about"
    ),
    conjunctions=Phrases("and, or, but"),
    set_up=Phrases(
        "let, suppose, assume, consider, fix, take, define, write, denote, set, put, pick, choose,"
        " recall, say, we let, we write, we define, we denote, we set, we fix, we consider,"
        " we assume, we suppose, now let, now suppose, also let, further suppose, and let,"
        " moreover suppose, suppose further, assume further, furthermore suppose, hypotheses:,"
        " hypothesis:, hp:"
    ),
    condition=Phrases("if, when, whenever, provided, provided that, as long as, unless, assuming"),
    scope=Phrases("for, given, in, over, on, under, with, among, up to, as"),
    then=Phrases("then, it follows that, =>, ⇒, ⟹, conclusion:, thesis:, th:"),
    iff=Phrases(
        "if~ and only if, <=>, ⇔, ⟺, iff, exactly when, precisely when, exactly if, precisely if,"
        " just when, is equivalent to saying"
    ),
    either=Phrases("either"),
    equivalent=Phrases("tfae, t.f.a.e, are equivalent, are all equivalent, is equivalent"),
    exists=Phrases(
        "there is, there are, there exists, there exist, there's, we can find, one can find,"
        " there must be, there must exist, there always exists, there is always"
    ),
    such_that=Phrases(
        "such that, s.t., s.t, so that, for which, satisfying, with the property that"
    ),
    where=Phrases("where, with, here, in which"),
    relative=Phrases("which, that, whose, where, who, when, if, whenever"),
    copulas=Phrases(
        "is, are, has, have, must be, must have, can be, may be, will be, cannot be, cannot have,"
        " becomes, become, remains, equals, isn't, aren't, so is, so are, so does, so do,"
        " can not be, ="
    ),
    verbs=Phrases(
        "achieves, acts, admit, admits, agree, agrees, attain, attains, belong, belongs, coincide,"
        " coincides, commute, commutes, consist, consists, contain, contains, converge, converges,"
        " correspond, corresponds, decomposes, decreases, defines, depend, depends, detect,"
        " detects, determine, determines, differ, differs, diverge, diverges, divides, do, does,"
        " doesn't, don't, embed, embeds, exist, exists, extend, extends, fails, generate,"
        " generates, gives, give, imply, implies, increases, induce, induces, intersect,"
        " intersects, lie, lies, maximises, maximizes, meets, minimises, minimizes, obey, obeys,"
        " occurs, permutes, possesses, preserve, preserves, reduces, restricts, satisfies, satisfy,"
        " send, sends, solves, takes, take, tend, tends, vanish, vanishes, yields, can, cannot,"
        " must, will, control, controls, respects, generalises, generalizes, encodes, omit, omits,"
        " constitute, constitutes, works, exceeds, maximise, minimise, maximize, minimize,"
        " specifies, produces, ensures, grows, decays, holds, negates, reverses, swaps, changes,"
        " leaves, adopts, inherits, requires, require, needs, terminates, terminate, halts,"
        " computes, finds, accepts, recognises, recognizes, decides, follows, follow, obtains,"
        " approaches, approximates, characterises, characterizes, classifies, conserves, conserve,"
        " dominates, behaves, carries, transforms, annihilates, anticommute, ramify, ramifies,"
        " stabilises, stabilizes, remain, stays, oscillates, propagates, travels, exerts, emits,"
        " absorbs, radiates, violates, guarantees, provides, allows, makes, entails, applies,"
        " appears, arises, occur, passes, touches, bisects, bisect, cancel, multiply, multiplies,"
        " distributes, collapses, simplifies, describes, identifies, possess, exceed, induce,"
        " extend, achieve, fail, solve, obeys, loses, keeps, runs in, run in, visits, sums to,"
        " add up, adds up, agrees, avoids, beats, picks"
    ),
    doubtful_verbs=Phrases(
        "maps, forms, form, factors, splits, spans, span, covers, lifts, fixes, bounds, separates,"
        " represents, measures, counts, partitions, increase, decrease, divide, meet, map, act,"
        " split, represent, partition, cover, factor, lift, respect, work, runs, uses, returns,"
        " outputs, costs, scales, moves, points, flows, turns, sorts, adds, yield"
    ),
    auxiliaries=Phrases(
        "do, does, doesn't, don't, can, cannot, must, will, can not be, cannot be, cannot have,"
        " isn't, aren't"
    ),
    links=Phrases(
        "given by, equal to, isomorphic to, equivalent to, of the form, defined by, exactly,"
        " precisely, the same as, homeomorphic to, homotopic to, congruent to, conjugate to,"
        " similar to, generated by, written as, expressed as, determined by, bounded by, always,"
        " necessarily, just, simply, proportional to, characterised by, characterized by,"
        " represented by, obtained by, the same, at most, at least"
    ),
    amounts=Phrases(
        "no, a unique, exactly one, precisely one, at most one, only one, infinitely many,"
        " finitely many, only finitely many, countably many, uncountably many, uncountable many"
    ),
    for_all=Phrases("for all, for every, for each, for any"),
    holds=Phrases(
        "we have, we get, we obtain, one has, it holds, we also have, we must have, we can write,"
        " holds, satisfies, satisfy, is given by, are given by, we see, we find, we know"
    ),
    aside=Phrases(
        "in particular, i.e., i.e, ie, that is, in other words, equivalently, moreover,"
        " furthermore, hence, thus, therefore, so, namely, in fact, note that, e.g., because,"
        " since, more precisely, more generally, conversely, consequently, also, similarly, dually,"
        " of course, in this case, in the sense that, in symbols, in short, explicitly,"
        " with equality, and equality"
    ),
    elsewhere=Phrases(
        "previous, preceding, earlier, aforementioned, same hypothes*, same assumption*,"
        " same notation, same setting, same conditions, last example, last time, just defined,"
        " just described, as in the proof, above, before, continued, last lecture, last section,"
        " last chapter, we saw, we have seen, this time, once more, just proved, just shown,"
        " already seen, in the notation of, last two"
    ),
    harmless=Phrases(
        "bounded above, bounded from above, from above, lies above, lie above, lying above,"
        " above the, above a, above an, above $, before the, before a, before $, above and below,"
        " above by, continued fraction*, analytically continued, prime above, primes above"
    ),
    pointers=Phrases(
        "this, these, those, such a, such an, in addition, additionally, moreover, furthermore,"
        " again, conversely, similarly, instead, continuing, back to, our, also, it, now, next"
    ),
    unnamed=Phrases(
        "the function, the map, the mapping, the algorithm, the sequence, the series, the set,"
        " the operator, the matrix, the converse, the same, the problem, the estimator, the space,"
        " the relation, the construction, the method, the process, the system, the diagram,"
        " the procedure, the protocol, the scheme, the solution, the result, the definition"
    ),
    called=Phrases(
        "is called, are called, called, is said to be, are said to be, is said to, are said to,"
        " is known as, known as, is termed, referred to as, we call, is named, we define, define,"
        " is said to have"
    ),
    calls=Phrases("we call"),
    denoted=Phrases(
        "denoted, denoted by, denoted as, written, written as, we write, we denote, write, denote,"
        " we denote by, denote by, denote it by, denote this by, we define, define, we set, we let,"
        " let, we say, we can define, we will write, we often write, we sometimes write,"
        " we also write, we abbreviate, we use"
    ),
    fillers=Phrases("also, simply, just, often, sometimes, its, now"),
    defined_as=Phrases(
        "is defined as, is defined by, is defined to be, are defined as, are defined by,"
        " is given by, is, are, means, means that, consists of, to be, denote, denotes, to mean,"
        " to denote, stands for, is defined to have, be"
    ),
    stress=Phrases(
        "not, no, all, any, every, each, some, only, both, and, or, if, iff, is, are, be, must,"
        " can, do, does, at least, at most, exactly, always, never, same, unique, one, two, the, a,"
        " an, also, very, there, it, we, this, that, need, without, e.g., i.e., note, warning, for,"
        " with, then, distinct, different, strictly, finitely many, does not, do not, but, more,"
        " less, even, still, really, you, they, these, should, only if, as"
    ),
    tasks=Phrases(
        "find, compute, calculate, evaluate, determine, solve, show, prove, verify, check that,"
        " simplify, expand, integrate, differentiate, estimate, derive, express, decide, describe,"
        " classify, construct, sketch, factorise, factorize, give an example, explain, deduce,"
        " we want to, we wish to, we would like to, we seek, we need to find, we want a,"
        " suppose we want to, suppose we wish to, let us compute, let's compute, let us find,"
        " let's find, let us calculate, let's calculate, we compute, we will compute, we solve,"
        " we calculate, we evaluate, we shall evaluate, we will show that, what is, what are,"
        " how many, how much, approximate, convert, diagonalise, diagonalize, invert, minimise,"
        " minimize, maximise, maximize, list all, work out, write down, identify, design,"
        " test whether, let us evaluate, let's evaluate, let us solve, let's solve,"
        " we are asked to, the goal is to, our goal is to, justify, discuss, hint"
    ),
    vague=Phrases(
        "alternative, another, application, applications, basic, case, characterisation,"
        " characterization, consequence, consequences, continued, converse, easy, equivalent,"
        " formal, formally, general, generalisation, generalization, geometric, important,"
        " informal, interpretation, intuition, key, main, more, optional, part, recall,"
        " restatement, simple, special, statement, useful, version, examinable, non, todo,"
        " unsolved, untitled, introduction, overview, summary, review, notes, lecture, week,"
        " chapter, section, index, readme, preliminaries, basics, miscellaneous, questions,"
        " revision, revised, classical, anki, flashcard, flashcards, cards, technical, auxiliary,"
        " helper, helpful, trivial, obvious, crucial, known, well, standard, proof, omitted,"
        " without, no, sketch, step, bonus, extra, hard, harder, exam, nonexaminable, starred,"
        " first, second, third, form, direction, corrected, again, very, big, little, next, above,"
        " previous, given, hypothesis, hypotheses, hp, setup, idea"
    ),
)
