"""French, Italian, Spanish and Portuguese."""

from notes2cards.cards.languages.language import Language, Phrases

FRENCH = Language(
    code="fr",
    proof="Démonstration",
    common=Phrases(
        "à, alors, au, avec, ce, dans, de, des, dit, du, elle, en, est, et, il, la, le, les, on,"
        " ou, où, par, pas, pour, que, qui, si, soient, soit, sont, ssi, sur, tel, telle, tous,"
        " tout, toute, un, une"
    ),
    articles=Phrases("le, la, les, l', un, une, des, son, sa"),
    prepositions=Phrases(
        "de, d', du, des, sur, dans, en, à, au, aux, pour, par, avec, vers, entre, comme"
    ),
    conjunctions=Phrases("et, ou, mais"),
    set_up=Phrases(
        "soit, soient, supposons, on suppose, considérons, on considère, posons, on pose, notons,"
        " on note, fixons, on se donne, étant donné*"
    ),
    condition=Phrases("si, s', lorsque, lorsqu', quand, dès que"),
    scope=Phrases("pour, dans, sur, quel que soit, quels que soient, sous"),
    then=Phrases("alors"),
    iff=Phrases(
        "si~ et seulement si, si~ et seulement s', ssi, équivaut à, il faut et il suffit que,"
        " il faut et il suffit qu'"
    ),
    either=Phrases("ou bien"),
    equivalent=Phrases("équivalentes, équivalents, équivalence entre, lasse"),
    exists=Phrases("il existe, il y a, on peut trouver"),
    such_that=Phrases(
        "tel que, telle que, tels que, telles que, tel qu', telle qu', tq, t.q., vérifiant"
    ),
    where=Phrases("où, avec"),
    relative=Phrases("qui, que, qu', dont, où, si"),
    copulas=Phrases(
        "est, sont, a, ont, n'est, admet, admettent, possède, peut être, vaut, l'est, n'a"
    ),
    verbs=Phrases(
        "converge, convergent, diverge, contient, divise, vérifie, vérifient, appartient, atteint,"
        " forment, tend, implique, entraîne, conserve, préserve, commutent, coïncident, définit,"
        " induit, s'annule, s'écrit, dépend, engendre, peut, tendent, divergent, contiennent,"
        " forme, constitue, réalise, suit, coïncide, dépendent, augmente, diminue, reste, prend,"
        " transforme, envoie, se décompose, se prolonge, termine, nécessite, peuvent, minimise"
    ),
    links=Phrases(
        "donné par, donnée par, égal à, égale à, isomorphe à, de la forme, au plus, au moins,"
        " le même, la même, les mêmes"
    ),
    amounts=Phrases(
        "un unique, une unique, un seul, une seule, une infinité de, au plus un, au plus une"
    ),
    for_all=Phrases("pour tout, pour toute, pour tous, pour toutes"),
    holds=Phrases("on a, nous avons, on obtient, vérifie, est donné par, est donnée par"),
    aside=Phrases(
        "en particulier, c'est-à-dire, c'est à dire, i.e., autrement dit, de plus, donc, ainsi,"
        " en outre, réciproquement, car, dans ce cas, de même, avec égalité"
    ),
    elsewhere=Phrases("ci-dessus, précédent*, précédemment, plus haut, mêmes hypothèses"),
    pointers=Phrases("ce, cet, cette, ces, ceci, cela, de plus, en outre, réciproquement"),
    unnamed=Phrases("la fonction, l'application, la suite, l'ensemble, la réciproque"),
    called=Phrases(
        "on appelle, est appelé*, sont appelé*, appelé*, s'appelle, est dit, est dite, sont dits,"
        " sont dites"
    ),
    denoted=Phrases("on note, noté*, on écrit, on pose, on définit, on dit"),
    fillers=Phrases("aussi, alors, également, simplement"),
    defined_as=Phrases("est défini par, est définie par, est donné par, est, sont, désigne"),
    stress=Phrases(
        "pas, non, ne, tout, tous, toute, toutes, un, une, et, ou, si, ssi, au moins, au plus,"
        " seulement, unique, attention, aucun"
    ),
    tasks=Phrases(
        "calculer, calculez, calculons, déterminer, déterminez, déterminons, montrer, montrez,"
        " montrons, démontrer, résoudre, résolvons, trouver, étudier, vérifier, on cherche,"
        " on veut, cherchons"
    ),
    vague=Phrases(
        "alternative, application, autre, caractérisation, cas, conséquence, formelle, général,"
        " générale, géométrique, important, intuitive, partie, rappel, réciproque, équivalente,"
        " cours, chapitre, calculatoire, supplémentaires, résumé, généralités, admis, admise, sans,"
        " démonstration, preuve, hors, programme, hp, technique, théorème"
    ),
)

ITALIAN = Language(
    code="it",
    proof="Dimostrazione",
    common=Phrases(
        "a, al, allora, che, con, da, dei, del, della, delle, di, dice, due, e, è, é, esiste, gli,"
        " ha, il, in, la, le, lo, nel, non, ogni, per, se, si, sia, siano, sono, su, tale, un, una,"
        " uno"
    ),
    articles=Phrases("il, lo, la, i, gli, le, l', un, uno, una, un'"),
    prepositions=Phrases(
        "di, del, della, dello, dei, delle, degli, dell', su, sul, in, nel, a, ad, al, alla, da,"
        " per, con, tra, fra, rispetto, come, sull', all', nell', dall', sulla, nella, dal, dalla,"
        " ai, alle, sui, sulle"
    ),
    conjunctions=Phrases("e, ed, o, oppure, ma"),
    set_up=Phrases(
        "sia, siano, supponiamo, si supponga, consideriamo, si consideri, poniamo, fissiamo,"
        " prendiamo, definiamo, indichiamo, dato, data, dati, date, ipotesi:, hp:"
    ),
    condition=Phrases("se, quando, qualora, purché"),
    scope=Phrases("per, in, su, dato, data, dati, date, nel, nella"),
    then=Phrases("allora, ne segue che, tesi:, th:, ts:"),
    iff=Phrases("se~ e solo se, se~ e soltanto se, sse"),
    equivalent=Phrases("equivalenti"),
    exists=Phrases("esiste, esistono, c'è, ci sono"),
    such_that=Phrases("tale che, tali che, t.c., per cui, tale per cui, in modo che"),
    where=Phrases("dove, con, in cui, ove"),
    relative=Phrases("che, cui, dove, se"),
    copulas=Phrases(
        "è, é, e', sono, ha, hanno, ammette, ammettono, possiede, può essere, risulta, sarà"
    ),
    verbs=Phrases(
        "converge, convergono, diverge, contiene, divide, soddisfa, appartiene, assume, formano,"
        " tende, implica, conserva, preserva, coincide, coincidono, definisce, induce, dipende,"
        " costituisce, costituiscono, può, possono, rappresenta, rappresentano, gode, associa,"
        " soddisfano, generano, implicano, conservano"
    ),
    links=Phrases(
        "dato da, data da, uguale a, isomorfo a, della forma, sempre, al più, almeno, lo stesso,"
        " la stessa"
    ),
    amounts=Phrases(
        "un unico, un'unica, uno ed un solo, una ed una sola, uno e un solo, una e una sola,"
        " infiniti, infinite"
    ),
    for_all=Phrases("per ogni, per tutti, per tutte"),
    holds=Phrases(
        "si ha, si ha che, abbiamo, vale, vale che, valgono, otteniamo, è dato da, è data da"
    ),
    aside=Phrases(
        "in particolare, cioè, ossia, ovvero, inoltre, quindi, dunque, in altre parole, viceversa,"
        " infatti, perché, in tal caso, in questo caso, analogamente, poiché, poichè,"
        " con uguaglianza"
    ),
    elsewhere=Phrases(
        "come sopra, di cui sopra, precedent*, come prima, di prima, stesse ipotesi, sopra,"
        " visto prima"
    ),
    harmless=Phrases("sopra a, sopra la, sopra il, sopra $, da sopra, di sopra"),
    pointers=Phrases("questo, questa, questi, queste, inoltre, viceversa, ciò, invece, sopra"),
    unnamed=Phrases("la funzione, l'applicazione, la successione, l'insieme, il viceversa"),
    called=Phrases(
        "si dice, si dicono, è detto, è detta, sono detti, sono dette, detto, detta, si chiama,"
        " si chiamano, chiamiamo, chiameremo, si definisce, definiamo, viene detto, viene detta,"
        " prende il nome di, si dirà, vengono detti, è chiamato, è chiamata"
    ),
    denoted=Phrases(
        "si indica con, indichiamo con, si denota con, scriviamo, si scrive, indicato con,"
        " definiamo, diciamo, diremo, dico, poniamo, si pone, diremmo, si dice che,"
        " indicheremo con, possiamo definire"
    ),
    fillers=Phrases("anche, quindi, allora, sua, suo, semplicemente, inoltre"),
    defined_as=Phrases(
        "è definito come, è definita come, è definito da, è definita da, è, é, sono, è definito,"
        " è definita, significa, consiste di, è data da, è dato da"
    ),
    stress=Phrases(
        "non, ogni, tutti, tutte, solo, un, una, uno, e, o, se, almeno, al più, sempre, unico,"
        " unica, attenzione, nessun"
    ),
    tasks=Phrases(
        "calcolare, calcola, calcoliamo, si calcoli, determinare, determina, determiniamo,"
        " si determini, dimostrare, mostrare, risolvere, risolviamo, trovare, trova, troviamo,"
        " studiare, verificare, stabilire, vogliamo, cerchiamo"
    ),
    vague=Phrases(
        "alternativa, applicazione, caratterizzazione, caso, conseguenza, enunciato, formale,"
        " generale, geometrica, importante, parte, particolare, lezione, capitolo, introduzione,"
        " appunti, riassunto, fondamentale, senza, dimostrazione, dim, no, tecnico, teorema,"
        " ipotesi"
    ),
)

SPANISH = Language(
    code="es",
    proof="Demostración",
    common=Phrases(
        "a, cada, con, de, del, dice, el, en, entonces, es, existe, la, las, los, no, para, por,"
        " que, se, sea, sean, si, son, tal, tiene, toda, todo, un, una, y"
    ),
    articles=Phrases("el, la, los, las, un, una"),
    prepositions=Phrases("de, del, en, sobre, a, al, para, por, con, entre"),
    conjunctions=Phrases("y, e, o, pero"),
    set_up=Phrases(
        "sea, sean, supongamos, suponga, consideremos, considere, dado, dada, dados, dadas"
    ),
    condition=Phrases("si, cuando, siempre que"),
    scope=Phrases("para, en, sobre, dado, dada, dados, dadas"),
    then=Phrases("entonces"),
    iff=Phrases("si~ y solo si, si~ y sólo si, sii, ssi"),
    equivalent=Phrases("equivalentes"),
    exists=Phrases("existe, existen, hay"),
    such_that=Phrases("tal que, tales que, de modo que, de forma que"),
    where=Phrases("donde, con, siendo"),
    relative=Phrases("que, cuyo, cuya, donde, si"),
    copulas=Phrases("es, son, está, están, tiene, tienen, admite, posee, puede ser"),
    verbs=Phrases(
        "converge, convergen, diverge, contiene, divide, satisface, pertenece, alcanza, forman,"
        " tiende, implica, conserva, preserva, coinciden, depende, puede, coincide, cumple,"
        " verifica, forma, constituye, genera, define, induce, sigue, toma, pueden, contienen,"
        " equivale, aumenta, disminuye, transforma, requiere"
    ),
    links=Phrases("igual a, isomorfo a, de la forma, a lo sumo, al menos, el mismo, la misma"),
    amounts=Phrases("un único, una única, infinitos, infinitas, exactamente un"),
    for_all=Phrases("para todo, para toda, para cada, para cualquier"),
    holds=Phrases("se tiene, se tiene que, se cumple, se cumple que, se verifica, tenemos"),
    aside=Phrases("en particular, es decir, esto es, además, por tanto, luego, recíprocamente"),
    elsewhere=Phrases("anterior, anteriores, como antes, de arriba, mismas hipótesis"),
    pointers=Phrases("este, esta, esto, estos, estas, además, recíprocamente"),
    unnamed=Phrases("la función, la aplicación, la sucesión, el conjunto, el recíproco"),
    called=Phrases("se llama, se llaman, llamamos, llamaremos, se denomina, se dice, se define"),
    denoted=Phrases(
        "se denota, se denota por, denotamos, denotamos por, escribimos, definimos, decimos,"
        " diremos, se dice que, notaremos, denotaremos"
    ),
    fillers=Phrases("también, entonces, simplemente, su"),
    defined_as=Phrases("se define como, se define por, viene dado por, viene dada por, es, son"),
    stress=Phrases("no, todo, toda, todos, cada, solo, un, una, y, o, al menos, único, única"),
    tasks=Phrases(
        "calcular, calcula, calcule, calculemos, determinar, determina, determine, demostrar,"
        " demuestra, demuestre, probar, resolver, resuelve, hallar, halla, encontrar, queremos"
    ),
    vague=Phrases(
        "aplicación, caracterización, caso, consecuencia, general, importante, parte, sin,"
        " demostración, técnico, teorema"
    ),
)

PORTUGUESE = Language(
    code="pt",
    proof="Demonstração",
    common=Phrases(
        "a, as, ao, com, da, de, diz, do, dos, e, é, em, então, existe, na, não, no, o, os, para,"
        " por, que, são, se, seja, sejam, tal, tem, toda, todo, um, uma"
    ),
    articles=Phrases("o, a, os, as, um, uma"),
    prepositions=Phrases("de, do, da, dos, das, em, no, na, sobre, ao, para, por, com, entre"),
    conjunctions=Phrases("e, ou, mas"),
    set_up=Phrases("seja, sejam, suponha, suponhamos, considere, consideremos, dado, dada, dados"),
    condition=Phrases("se, quando, sempre que"),
    scope=Phrases("para, em, sobre, dado, dada, dados"),
    then=Phrases("então"),
    iff=Phrases("se~ e somente se, se~ e só se, se~ e apenas se, sse"),
    equivalent=Phrases("equivalentes"),
    exists=Phrases("existe, existem, há"),
    such_that=Phrases("tal que, tais que, de modo que"),
    where=Phrases("onde, com, em que"),
    relative=Phrases("que, cujo, cuja, onde"),
    copulas=Phrases("é, são, está, estão, tem, têm, admite, possui, pode ser"),
    verbs=Phrases(
        "converge, convergem, diverge, contém, divide, satisfaz, pertence, atinge, formam, tende,"
        " implica, preserva, coincidem, depende, pode"
    ),
    links=Phrases("igual a, isomorfo a, da forma, dado por, dada por"),
    amounts=Phrases("um único, uma única, infinitos, infinitas, exatamente um"),
    for_all=Phrases("para todo, para toda, para cada, para qualquer"),
    holds=Phrases("temos, temos que, tem-se, vale, obtemos"),
    aside=Phrases("em particular, isto é, ou seja, além disso, portanto, logo, reciprocamente"),
    elsewhere=Phrases("anterior, anteriores, como acima, como antes, mesmas hipóteses"),
    pointers=Phrases("este, esta, isto, esse, essa, isso, além disso, reciprocamente"),
    called=Phrases("chama-se, chamamos, chamamos de, é chamad*, é dito, é dita, diz-se, define-se"),
    denoted=Phrases(
        "denotamos, denotamos por, denotado por, denotada por, escrevemos, definimos, dizemos"
    ),
    defined_as=Phrases("é definido por, é definida por, é definido como, é definida como, é, são"),
    stress=Phrases("não, todo, toda, todos, cada, só, um, uma, e, ou, pelo menos, único, única"),
    tasks=Phrases(
        "calcule, calcular, determine, determinar, mostre, prove, demonstre, resolva, encontre,"
        " queremos"
    ),
    vague=Phrases("aplicação, caracterização, caso, consequência, geral, importante, parte"),
)
