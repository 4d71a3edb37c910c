"""Polish, Czech and Russian."""

from notes2cards.cards.languages.language import Language, Phrases

POLISH = Language(
    code="pl",
    proof="Dowód",
    common=Phrases(
        "będzie, będą, dla, do, gdy, i, istnieje, jest, jeśli, jeżeli, każdego, każdy, ma, na,"
        " nazywamy, nie, niech, oraz, się, są, to, w, wtedy, wówczas, z, że"
    ),
    articles=Phrases(""),
    prepositions=Phrases("w, na, z, do, dla, nad, względem"),
    conjunctions=Phrases("i, oraz, lub, albo, ale"),
    set_up=Phrases("niech, załóżmy, przypuśćmy, rozważmy, ustalmy, dany, dana, dane"),
    condition=Phrases("jeśli, jeżeli, gdy, o ile"),
    scope=Phrases("dla, w, na"),
    then=Phrases("to, wtedy, wówczas"),
    iff=Phrases("wtedy i tylko wtedy, wtw"),
    equivalent=Phrases("równoważne"),
    exists=Phrases("istnieje, istnieją"),
    such_that=Phrases("że, dla którego, dla której"),
    where=Phrases("gdzie, przy czym"),
    relative=Phrases("który, która, które, którego, której, że"),
    copulas=Phrases("jest, są, ma, mają, posiada"),
    verbs=Phrases("zbiega, zawiera, dzieli, spełnia, należy, osiąga, tworzy, tworzą, dąży"),
    links=Phrases("równy, równa, równe, postaci"),
    amounts=Phrases("dokładnie jeden, dokładnie jedna, nieskończenie wiele"),
    for_all=Phrases("dla każdego, dla każdej, dla wszystkich, dla dowolnego"),
    holds=Phrases("zachodzi, mamy"),
    aside=Phrases("w szczególności, tzn., czyli, ponadto, zatem, innymi słowy"),
    elsewhere=Phrases("powyższ*, jak wyżej, poprzedni*"),
    pointers=Phrases("ten, ta, tego, tej, ponadto"),
    called=Phrases("nazywamy, nazywa się, nazwiemy"),
    denoted=Phrases("oznaczamy, oznaczamy przez, piszemy"),
    defined_as=Phrases("definiujemy jako, to, jest"),
    stress=Phrases("nie, każdy, wszystkie, tylko, dokładnie, i, lub, co najmniej"),
    tasks=Phrases("oblicz, obliczyć, wyznacz, wyznaczyć, udowodnij, pokaż, wykaż, rozwiąż, znajdź"),
    vague=Phrases("zastosowanie, część, ważne, własności"),
)

CZECH = Language(
    code="cs",
    proof="Důkaz",
    common=Phrases(
        "a, buď, existuje, je, jestliže, jsou, každé, každý, když, má, na, nazývá, nechť, pak,"
        " platí, pokud, potom, pro, právě, se, v, z, že"
    ),
    articles=Phrases(""),
    prepositions=Phrases("v, ve, na, z, do, pro, nad, k"),
    conjunctions=Phrases("a, nebo, ale"),
    set_up=Phrases("nechť, buď, buďte, mějme, předpokládejme, uvažujme"),
    condition=Phrases("jestliže, pokud, když, je-li, jsou-li"),
    scope=Phrases("pro, v, na"),
    then=Phrases("pak, potom"),
    iff=Phrases("právě tehdy, právě když, tehdy a jen tehdy"),
    equivalent=Phrases("ekvivalentní"),
    exists=Phrases("existuje, existují"),
    such_that=Phrases("že, splňující"),
    where=Phrases("kde, přičemž"),
    relative=Phrases("který, která, které, jehož, že"),
    copulas=Phrases("je, jsou, má, mají, není"),
    verbs=Phrases("konverguje, diverguje, obsahuje, dělí, splňuje, leží, nabývá, tvoří"),
    links=Phrases("roven, rovna, tvaru"),
    amounts=Phrases("právě jeden, právě jedna, právě jedno, nekonečně mnoho"),
    for_all=Phrases("pro každé, pro každý, pro všechna"),
    holds=Phrases("platí, máme"),
    aside=Phrases("speciálně, tj., tedy, navíc, jinými slovy"),
    elsewhere=Phrases("výše, předchozí*"),
    pointers=Phrases("tento, tato, toto, navíc"),
    called=Phrases("se nazývá, nazýváme, nazveme"),
    denoted=Phrases("značíme, označujeme, píšeme"),
    defined_as=Phrases("definujeme jako, je"),
    stress=Phrases("ne, není, každý, všechny, jen, právě, a, nebo, alespoň"),
    tasks=Phrases("spočtěte, vypočtěte, určete, dokažte, ukažte, řešte, najděte"),
    vague=Phrases("aplikace, část, vlastnosti"),
)

RUSSIAN = Language(
    code="ru",
    proof="Доказательство",
    common=Phrases(
        "в, всех, для, если, и, из, к, любая, любого, любое, любой, на, называется, не, о, по, при,"
        " пусть, с, существует, то, тогда, что, является"
    ),
    articles=Phrases(""),
    prepositions=Phrases("в, на, из, к, для, над, по, с, от"),
    conjunctions=Phrases("и, или, но"),
    set_up=Phrases("пусть, предположим, рассмотрим, положим, дано, дана, дан, даны, обозначим"),
    condition=Phrases("если, когда"),
    scope=Phrases("для, при, в, на"),
    then=Phrases("то, тогда"),
    iff=Phrases("тогда и только тогда, если и только если, в том и только в том случае"),
    equivalent=Phrases("эквивалентны, равносильны"),
    exists=Phrases("существует, существуют, найдётся, найдется, найдутся"),
    such_that=Phrases("что, для которого, для которой"),
    where=Phrases("где, причём, причем"),
    relative=Phrases("который, которая, которое, которые, что"),
    copulas=Phrases("является, являются, имеет, имеют, есть, равен, равна, равно, —"),
    verbs=Phrases(
        "сходится, расходится, содержит, делит, делится, удовлетворяет, принадлежит, достигает,"
        " образует, образуют, стремится, совпадают, лежит"
    ),
    links=Phrases("вид"),
    amounts=Phrases("единственный, единственная, единственное, бесконечно много"),
    for_all=Phrases("для всех, для любого, для любой, для каждого"),
    holds=Phrases("выполнено, выполняется, верно, справедливо, имеем, имеет место"),
    aside=Phrases("в частности, то есть, т.е., более того, кроме того, следовательно, обратно"),
    elsewhere=Phrases("выше, предыдущ*, тех же условиях"),
    pointers=Phrases("этот, эта, это, эти, этом, кроме того"),
    called=Phrases("называется, называются, называют, назовём, назовем, будем называть"),
    denoted=Phrases("обозначается, обозначают, пишут"),
    defined_as=Phrases("определяется как, это, есть, —"),
    stress=Phrases("не, все, любой, каждый, только, ровно, и, или, хотя бы"),
    tasks=Phrases(
        "найти, найдите, найдём, вычислить, вычислите, вычислим, доказать, докажите, решить"
    ),
    vague=Phrases("применение, часть, свойства, продолжение"),
)
