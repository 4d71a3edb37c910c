"""German, Dutch and Swedish."""

from notes2cards.cards.languages.language import Language, Phrases

GERMAN = Language(
    code="de",
    proof="Beweis",
    inverts=True,
    common=Phrases(
        "alle, als, auf, aus, dann, das, dass, dem, den, der, des, die, ein, eine, einem, einen,"
        " einer, eines, es, falls, für, genau, gibt, gilt, hat, heißt, im, in, ist, jede, jeder,"
        " jedes, man, mit, nicht, oder, sei, seien, sich, sind, so, und, von, wenn, wir, zu, über"
    ),
    articles=Phrases("der, die, das, den, dem, des, ein, eine, einen, einem, einer, eines"),
    prepositions=Phrases(
        "von, vom, auf, in, im, an, zu, zum, zur, für, mit, über, bezüglich, gegen"
    ),
    conjunctions=Phrases("und, oder, sowie, aber"),
    set_up=Phrases(
        "sei, seien, es sei, es seien, gegeben, betrachte, wir betrachten, angenommen, setze,"
        " definiere, es gelte, weiter sei, ferner sei, außerdem sei, wir setzen, voraussetzung:"
    ),
    condition=Phrases("wenn, falls, sofern, sobald"),
    scope=Phrases("für, zu, in, auf, über, unter, bei, mit"),
    then=Phrases("dann, so, daraus folgt, behauptung:, beh.:"),
    iff=Phrases("genau dann, dann und nur dann, gdw., gdw, g.d.w."),
    either=Phrases("entweder"),
    equivalent=Phrases("äquivalent, gleichwertig"),
    exists=Phrases("gibt es, es gibt, existiert, existieren, es existiert, es existieren"),
    such_that=Phrases("so dass, sodass, so daß, derart dass, mit der eigenschaft, mit, dass"),
    where=Phrases("wobei, mit, hierbei, dabei"),
    relative=Phrases("welche, welcher, welches, deren, dessen, dass, wenn, falls"),
    copulas=Phrases(
        "ist, sind, hat, haben, besitzt, besitzen, wird, werden, lässt sich, lassen sich, bleibt"
    ),
    verbs=Phrases(
        "konvergiert, konvergieren, divergiert, bildet, bilden, enthält, enthalten, liegt, liegen,"
        " teilt, erfüllt, erfüllen, nimmt, verschwindet, impliziert, erhält, stimmt, stimmen,"
        " hängt, folgt, kann, können, muss, müssen, darf, dürfen, definiert, liefert, zerfällt,"
        " beträgt, benötigt, terminiert, wächst, fällt, strebt, erzeugt, erzeugen, induziert,"
        " entspricht, besteht, stehen, steht, kommutieren, löst, minimiert, maximiert, ändert,"
        " genügt, gehört"
    ),
    links=Phrases(
        "gegeben durch, gleich, isomorph zu, von der form, dort, stets, höchstens, mindestens,"
        " dieselbe, denselben, dasselbe, dieselben"
    ),
    amounts=Phrases(
        "kein, keine, keinen, genau ein, genau eine, genau einen, höchstens ein, höchstens eine,"
        " unendlich viele, endlich viele"
    ),
    for_all=Phrases("für alle, für jede, für jeden, für jedes"),
    holds=Phrases("gilt, gelten, es gilt, folgt, erhält man, haben wir, ergibt sich"),
    aside=Phrases(
        "insbesondere, d.h., d. h., das heißt, also, außerdem, ferner, weiter, zudem, somit, daher,"
        " mit anderen worten, umgekehrt, denn, in diesem fall, analog, mit gleichheit"
    ),
    elsewhere=Phrases(
        "wie oben, obige*, wie zuvor, vorige*, vorherige*, vorangegangene*, vorhergehende*,"
        " gleichen voraussetzungen, denselben voraussetzungen, die letzten, der letzten"
    ),
    pointers=Phrases(
        "dies, diese, dieser, dieses, diesem, diesen, zusätzlich, außerdem, umgekehrt"
    ),
    unnamed=Phrases("die funktion, die abbildung, die folge, die menge, der algorithmus"),
    called=Phrases("heißt, heisst, heißen, heissen, nennt man, nennen wir, wir nennen, man nennt"),
    calls=Phrases("nennt man, nennen wir, wir nennen, man nennt"),
    denoted=Phrases(
        "wir schreiben, man schreibt, schreibt man, schreiben wir, bezeichnet mit, wir definieren,"
        " wir setzen, definiere, setze, wir sagen, man sagt"
    ),
    fillers=Phrases("auch, dann, einfach, nun"),
    defined_as=Phrases(
        "ist definiert als, ist definiert durch, ist gegeben durch, ist, sind, bezeichnet,"
        " bezeichne, versteht man, verstehen wir"
    ),
    stress=Phrases(
        "nicht, kein, keine, alle, jede, jeder, jedes, genau, nur, und, oder, mindestens,"
        " höchstens, immer, ein, eine, achtung, eindeutig"
    ),
    tasks=Phrases(
        "berechne, berechnen sie, bestimme, bestimmen sie, zeige, zeigen sie, beweise,"
        " beweisen sie, löse, lösen sie, finde, finden sie, untersuche, untersuchen sie, gesucht,"
        " man zeige, man berechne, man bestimme, wir wollen, wir suchen, wir berechnen"
    ),
    vague=Phrases(
        "allgemein, allgemeine, alternative, anwendung, charakterisierung, fortsetzung, teil,"
        " umkehrung, wichtig, wichtige, spezialfall, rechenregeln, version, einleitung, einführung,"
        " vorlesung, kapitel, grundlagen, übersicht, notwendiges, hinreichendes, ohne, beweis,"
        " voraussetzung, technisches, hilfssatz, satz, erinnerung, wiederholung"
    ),
)

DUTCH = Language(
    code="nl",
    proof="Bewijs",
    inverts=True,
    common=Phrases(
        "als, dan, dat, de, een, elke, en, er, geldt, heeft, heet, het, in, is, met, niet, of, op,"
        " te, van, voor, we, zij, zijn"
    ),
    articles=Phrases("de, het, een"),
    prepositions=Phrases("van, op, in, voor, met, over, naar, aan"),
    conjunctions=Phrases("en, of, maar"),
    set_up=Phrases("zij, laat, stel, beschouw, neem, veronderstel, gegeven, definieer"),
    condition=Phrases("als, indien, wanneer, mits"),
    scope=Phrases("voor, in, op"),
    then=Phrases("dan"),
    iff=Phrases("dan en slechts dan als, als en slechts als, als en alleen als, desda"),
    equivalent=Phrases("equivalent, gelijkwaardig"),
    exists=Phrases("er bestaat, bestaat er, er is, is er, er bestaan, bestaan er, er zijn"),
    such_that=Phrases("zodat, zodanig dat, zo dat, waarvoor"),
    where=Phrases("waarbij, waar, met, waarin"),
    relative=Phrases("die, dat, waarvan, als"),
    copulas=Phrases("is, zijn, heeft, hebben, wordt"),
    verbs=Phrases(
        "convergeert, divergeert, bevat, vormt, vormen, ligt, deelt, voldoet, impliceert"
    ),
    links=Phrases("gelijk aan, isomorf met"),
    amounts=Phrases("geen, precies één, een unieke, oneindig veel, eindig veel"),
    for_all=Phrases("voor alle, voor elke, voor iedere"),
    holds=Phrases("geldt, er geldt, hebben we, volgt"),
    aside=Phrases("in het bijzonder, d.w.z., dus, bovendien, met andere woorden, omgekeerd"),
    elsewhere=Phrases("hierboven, bovenstaande, vorige, voorgaande"),
    pointers=Phrases("dit, deze, bovendien, omgekeerd"),
    called=Phrases("heet, heten, noemen we"),
    denoted=Phrases("we schrijven, we noteren, genoteerd als, notatie"),
    defined_as=Phrases("is gedefinieerd als, wordt gegeven door, is, zijn"),
    stress=Phrases("niet, geen, alle, elke, precies, en, of, minstens, hoogstens"),
    tasks=Phrases("bereken, bepaal, bewijs dat, toon aan, laat zien, los, vind, we willen"),
    vague=Phrases("algemeen, toepassing, vervolg, deel, belangrijk"),
)

SWEDISH = Language(
    code="sv",
    proof="Bevis",
    inverts=True,
    common=Phrases(
        "alla, att, av, den, det, då, en, ett, finns, för, gäller, har, inte, kallas, låt, med,"
        " och, om, på, som, så, till, vara, varje, vi, är"
    ),
    articles=Phrases("en, ett, den, det"),
    prepositions=Phrases("av, på, i, för, med, till, över, mot"),
    conjunctions=Phrases("och, eller, men"),
    set_up=Phrases("låt, antag, anta, betrakta, givet, sätt"),
    condition=Phrases("om, när"),
    scope=Phrases("för, i, på"),
    then=Phrases("då, så"),
    iff=Phrases("om och endast om, omm, precis då"),
    equivalent=Phrases("ekvivalenta"),
    exists=Phrases("det finns, finns det, finns, existerar"),
    such_that=Phrases("sådan att, sådant att, sådana att, så att"),
    where=Phrases("där, med"),
    relative=Phrases("som, vars, att, om"),
    copulas=Phrases("är, har, blir"),
    verbs=Phrases("konvergerar, divergerar, innehåller, bildar, ligger, delar, uppfyller, antar"),
    links=Phrases("lika med"),
    amounts=Phrases("ingen, inget, inga, exakt en, exakt ett, oändligt många"),
    for_all=Phrases("för alla, för varje"),
    holds=Phrases("gäller, gäller att, har vi, följer"),
    aside=Phrases("speciellt, dvs, d.v.s., alltså, dessutom, omvänt"),
    elsewhere=Phrases("som ovan, ovanstående, föregående"),
    pointers=Phrases("detta, denna, dessa, dessutom"),
    called=Phrases("kallas, kallas för, sägs vara"),
    denoted=Phrases("betecknas, vi skriver, skrivs"),
    defined_as=Phrases("definieras som, ges av, är"),
    stress=Phrases("inte, ingen, alla, varje, precis, och, eller, minst, högst"),
    tasks=Phrases("beräkna, bestäm, visa, bevisa, lös, hitta, vi vill"),
    vague=Phrases("allmän, tillämpning, fortsättning, viktig"),
)
