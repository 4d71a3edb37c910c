"""The commands that Anki's MathJax sets as they stand, each with its backslash."""


def commands(words: str) -> frozenset[str]:
    return frozenset("\\" + word for word in words.split())


SYMBOLS = commands(
    """
    upalpha upbeta upgamma updelta upepsilon upzeta upeta uptheta upiota upkappa uplambda upmu upnu
    upxi upomicron uppi uprho upsigma uptau upupsilon upphi upchi uppsi upomega upvarepsilon
    upvartheta upvarpi upvarrho upvarsigma upvarphi Upgamma Updelta Uptheta Uplambda Upxi Uppi
    Upsigma Upupsilon Upphi Uppsi Upomega ohm degree celsius perthousand micro dotplus ltimes
    smallsetminus rtimes Cap doublecap leftthreetimes Cup doublecup rightthreetimes barwedge
    curlywedge veebar curlyvee doublebarwedge boxminus circleddash boxtimes circledast boxdot
    circledcirc boxplus centerdot divideontimes intercal leqq geqq leqslant geqslant eqslantless
    eqslantgtr lesssim gtrsim lessapprox gtrapprox approxeq lessdot gtrdot lll llless ggg gggtr
    lessgtr gtrless lesseqgtr gtreqless lesseqqgtr gtreqqless doteqdot Doteq eqcirc risingdotseq
    circeq fallingdotseq triangleq backsim thicksim backsimeq thickapprox subseteqq supseteqq Subset
    Supset sqsubset sqsupset preccurlyeq succcurlyeq curlyeqprec curlyeqsucc precsim succsim
    precapprox succapprox vartriangleleft lhd vartriangleright rhd trianglelefteq unlhd
    trianglerighteq unrhd vDash Vdash Vvdash smallsmile shortmid smallfrown shortparallel bumpeq
    between Bumpeq pitchfork varpropto backepsilon blacktriangleleft blacktriangleright therefore
    because eqsim vartriangle Join nless ngtr nleq ngeq nleqslant ngeqslant nleqq ngeqq lneq gneq
    lneqq gneqq lvertneqq gvertneqq lnsim gnsim lnapprox gnapprox nprec nsucc npreceq nsucceq
    precneqq succneqq precnsim succnsim precnapprox succnapprox nsim ncong nshortmid nshortparallel
    nmid nparallel nvdash nvDash nVdash nVDash ntriangleleft ntriangleright ntrianglelefteq
    ntrianglerighteq nsubseteq nsupseteq nsubseteqq nsupseteqq subsetneq supsetneq varsubsetneq
    varsupsetneq subsetneqq supsetneqq varsubsetneqq varsupsetneqq leftleftarrows rightrightarrows
    leftrightarrows rightleftarrows Lleftarrow Rrightarrow twoheadleftarrow twoheadrightarrow
    leftarrowtail rightarrowtail looparrowleft looparrowright leftrightharpoons rightleftharpoons
    curvearrowleft curvearrowright circlearrowleft circlearrowright Lsh Rsh upuparrows
    downdownarrows upharpoonleft upharpoonright downharpoonleft restriction multimap
    downharpoonright leftrightsquigarrow rightsquigarrow leadsto dashrightarrow dashleftarrow
    nleftarrow nrightarrow nLeftarrow nRightarrow nleftrightarrow nLeftrightarrow digamma varkappa
    varGamma varDelta varTheta varLambda varXi varPi varSigma varUpsilon varPhi varPsi varOmega beth
    gimel daleth backprime hslash varnothing blacktriangle triangledown blacktriangledown square Box
    blacksquare lozenge Diamond blacklozenge circledS bigstar sphericalangle measuredangle nexists
    complement mho eth Finv diagup Game diagdown Bbbk yen circledR checkmark maltese Gamma Delta
    Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega And surd triangleleft triangleright bigtriangleup
    bigtriangledown wedge land vee lor cap cup ddagger dagger sqcap sqcup uplus amalg diamond bullet
    wr div odot oslash otimes ominus oplus mp pm circ bigcirc setminus cdot ast times star propto
    sqsubseteq sqsupseteq parallel mid dashv vdash leq le geq ge succ prec approx succeq preceq
    supset subset supseteq subseteq in ni notin owns gg ll sim simeq perp equiv asymp smile frown ne
    neq cong doteq bowtie models Leftrightarrow Leftarrow Rightarrow leftrightarrow leftarrow gets
    rightarrow to mapsto leftharpoonup leftharpoondown rightharpoonup rightharpoondown nearrow
    searrow nwarrow swarrow hookrightarrow hookleftarrow longleftarrow Longleftarrow longrightarrow
    Longrightarrow Longleftrightarrow longleftrightarrow longmapsto ldots cdots vdots ddots dotsc
    dotsb dotsm dotsi dotso ldotp cdotp colon alpha beta gamma delta epsilon zeta eta theta iota
    kappa lambda mu nu xi omicron pi rho sigma tau upsilon phi chi psi omega varepsilon vartheta
    varpi varrho varsigma varphi S aleph hbar imath jmath ell wp Re Im partial infty prime emptyset
    nabla top bot angle triangle forall exists neg lnot flat natural sharp clubsuit diamondsuit
    heartsuit spadesuit
    """
)

DELIMITERS = commands(
    """
    lt gt lmoustache rmoustache lgroup rgroup arrowvert Arrowvert bracevert Vert vert uparrow
    downarrow updownarrow Uparrow Downarrow Updownarrow backslash rangle langle rbrace lbrace rceil
    lceil rfloor lfloor lbrack rbrack lvert rvert lVert rVert ulcorner urcorner llcorner lrcorner
    lparen rparen { } |
    """
)

LARGE_OPERATORS = commands(
    """
    coprod bigvee bigwedge biguplus bigcap bigcup int intop iint iiint iiiint prod sum bigotimes
    bigoplus bigodot oint bigsqcup smallint
    """
)

NAMED_OPERATORS = commands(
    """
    arcsin arccos arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf
    limsup ln log max min Pr sec sin sinh sup tan tanh injlim projlim varliminf varlimsup varinjlim
    varprojlim idotsint bigtimes
    """
)

# These take no argument, but need braces to stand in a subscript.
MISCELLANEOUS = commands(
    """
    displaystyle textstyle scriptstyle scriptscriptstyle rm mit oldstyle cal it bf bbFont scr frak
    sf tt tiny Tiny scriptsize small normalsize large Large LARGE huge Huge , : > ; ! _ # $ % &
    enspace quad qquad thinspace negthinspace negmedspace negthickspace nobreakspace space nonscript
    strut mathstrut bmod iff implies impliedby TeX LaTeX not dots centercolon ordinarycolon coloneqq
    Coloneqq eqqcolon Eqqcolon colonapprox Colonapprox colonsim Colonsim dblcolon nuparrow
    ndownarrow longrightleftharpoons longRightleftharpoons longLeftrightharpoons longleftrightarrows
    """
)

INFIX = commands("over atop brace brack choose")

TEXT_SYMBOLS = commands(
    """
    textasciicircum textasciitilde textasteriskcentered textbackslash textbar textbraceleft
    textbraceright textbullet textdagger textdaggerdbl textellipsis textemdash textendash
    textexclamdown textgreater textless textordfeminine textordmasculine textparagraph
    textperiodcentered textquestiondown textquotedblleft textquotedblright textquoteleft
    textquoteright textsection textunderscore textvisiblespace textacutedbl textasciiacute
    textasciibreve textasciicaron textasciidieresis textasciimacron textgravedbl texttildelow
    textbaht textcent textcolonmonetary textcurrency textdollar textdong texteuro textflorin
    textguarani textlira textnaira textpeso textsterling textwon textyen textcircledP
    textcompwordmark textcopyleft textcopyright textregistered textservicemark texttrademark
    textbardbl textbigcircle textblank textbrokenbar textdiscount textestimated textinterrobang
    textinterrobangdown textmusicalnote textnumero textopenbullet textpertenthousand textperthousand
    textrecipe textreferencemark textlangle textrangle textlbrackdbl textrbrackdbl textlquill
    textrquill textcelsius textdegree textdiv textdownarrow textfractionsolidus textleftarrow
    textlnot textmho textminus textmu textohm textonehalf textonequarter textonesuperior textpm
    textrightarrow textsurd textthreequarters textthreesuperior texttimes texttwosuperior
    textuparrow textborn textdied textdivorced textmarried textcentoldstyle textdollaroldstyle
    textzerooldstyle textoneoldstyle texttwooldstyle textthreeoldstyle textfouroldstyle
    textfiveoldstyle textsixoldstyle textsevenoldstyle texteightoldstyle textnineoldstyle
    """
)

# One letter to an argument: m maths, o optional maths, r verbatim, O optional and verbatim,
# - optional and left out, s a star, S one that is left out, c a colour, d a delimiter, D one in
# braces, l a length.
_BY_SIGNATURE = {
    "m": """
        mathrm mathup mathnormal mathbf mathbfup mathit mathbfit mathbb Bbb mathfrak mathbffrak
        mathscr mathbfscr mathsf mathsfup mathbfsf mathbfsfup mathsfit mathbfsfit mathtt mathcal
        mathbfcal symrm symup symnormal symbf symbfup symit symbfit symbb symfrak symbffrak symscr
        symbfscr symsf symsfup symbfsf symbfsfup symsfit symbfsfit symtt symcal symbfcal boldsymbol
        pmb overline underline overbrace underbrace overparen underparen overrightarrow
        underrightarrow overleftarrow underleftarrow overleftrightarrow underleftrightarrow acute
        grave ddot dddot ddddot tilde bar breve check hat vec dot widetilde widehat mathring mathord
        mathop mathopen mathclose mathbin mathrel mathpunct mathinner vcenter boxed phantom vphantom
        hphantom pmod mod pod centernot crampedclap crampedllap crampedrlap mathllap mathrlap
        mathclap cramped
    """,
    "mm": """
        frac tfrac dfrac binom tbinom dbinom overset underset stackrel stackbin ketbra Ketbra
        splitfrac splitdfrac cancelto
    """,
    "mmmm": "mathchoice",
    "mmm": "overunderset sideset",
    "om": """
        sqrt xrightarrow xleftarrow xleftrightarrow xLeftarrow xRightarrow xLeftrightarrow
        xhookleftarrow xhookrightarrow xmapsto xrightharpoondown xleftharpoondown xrightleftharpoons
        xrightharpoonup xleftharpoonup xleftrightharpoons xtwoheadrightarrow xtwoheadleftarrow
        xlongequal xtofrom xRightleftharpoons xLeftrightharpoons
    """,
    "-m": "cancel bcancel xcancel",
    "--m": "overbracket underbracket",
    "Om": "smash bbox",
    "Omm": "cfrac",
    "Sm": "bra ket braket set Bra Ket Braket Set",
    "sm": "operatorname",
    "rOm": "enclose",
    "DDrrmm": "genfrac",
    "r": "ce pu",
    "c": "color",
    "cm": "textcolor",
    "d": """
        big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm biggm Biggm
    """,
    "dd": "overwithdelims atopwithdelims",
    "l": "hskip hspace kern mskip mspace mkern",
    "-ll": "rule",
    "lm": "raise lower",
}
SIGNATURES = {
    name: signature for signature, words in _BY_SIGNATURE.items() for name in commands(words)
}

WITHOUT_ARGUMENTS = (
    SYMBOLS | DELIMITERS | LARGE_OPERATORS | NAMED_OPERATORS | MISCELLANEOUS | INFIX | TEXT_SYMBOLS
)
