# Czech has no spaCy model, so its texts, and these examples, come as CoNLL-U.
version: 1
language: cs
cues:
  copula: být
  negation: žádný, nikdy, ani, popřít, bez
  hedge: moci, by, prý, údajně, možná, zřejmě, pravděpodobně, asi
  condition: pokud, jestliže, kdyby, zda
  plan: hrozit, chtít, plánovat
  report: říci, uvést, potvrdit, oznámit, zjistit
  fulfilment: začít
words:
  escape: vytéci, vytéct, vytékat, uniknout, unikat, vylít, rozlít, prosáknout
rules:
  - name: unik-latky
    event: om:Spill
    tree: $escape [subject|object|na ?amount [of ?substance:Substance|pos=NOUN]] [do|na ?into:pos=NOUN|Location]?
    examples:
      - gives: 800 litrů | nafty | potoka
        conllu: |
          1	Nárazem	náraz	NOUN	_	Case=Ins	3	obl	_	_
          2	se	se	PRON	_	_	3	expl:pv	_	_
          3	utrhl	utrhnout	VERB	_	Tense=Past|VerbForm=Part	0	root	_	_
          4	hrdlo	hrdlo	NOUN	_	Case=Nom	3	nsubj	_	_
          5	palivové	palivový	ADJ	_	Case=Gen	6	amod	_	_
          6	nádrže	nádrž	NOUN	_	Case=Gen	4	nmod	_	_
          7	a	a	CCONJ	_	_	11	cc	_	_
          8	do	do	ADP	_	Case=Gen	9	case	_	_
          9	potoka	potok	NOUN	_	Case=Gen	11	obl	_	_
          10	postupně	postupně	ADV	_	_	11	advmod	_	_
          11	vyteklo	vytéci	VERB	_	Tense=Past|VerbForm=Part	3	conj	_	_
          12	na	na	PART	_	_	13	advmod:emph	_	_
          13	800	800	NUM	_	NumType=Card	14	nummod:gov	_	_
          14	litrů	litr	NOUN	_	Case=Gen	11	nsubj	_	_
          15	nafty	nafta	NOUN	_	Case=Gen	14	nmod	_	SpaceAfter=No
          16	.	.	PUNCT	_	_	3	punct	_	_
      - gives: 350 litrů | nafty | půdy
        conllu: |
          1	Z	z	ADP	_	Case=Gen	3	case	_	_
          2	palivové	palivový	ADJ	_	Case=Gen	3	amod	_	_
          3	nádrže	nádrž	NOUN	_	Case=Gen	5	obl	_	_
          4	vozidla	vozidlo	NOUN	_	Case=Gen	3	nmod	_	_
          5	uniklo	uniknout	VERB	_	Tense=Past|VerbForm=Part	0	root	_	_
          6	do	do	ADP	_	Case=Gen	7	case	_	_
          7	půdy	půda	NOUN	_	Case=Gen	5	obl	_	_
          8	v	v	ADP	_	Case=Loc	9	case	_	_
          9	příkopu	příkop	NOUN	_	Case=Loc	7	nmod	_	_
          10	vedle	vedle	ADP	_	Case=Gen	11	case	_	_
          11	silnice	silnice	NOUN	_	Case=Gen	9	nmod	_	_
          12	zhruba	zhruba	ADV	_	_	13	advmod:emph	_	_
          13	350	350	NUM	_	NumType=Card	14	nummod:gov	_	_
          14	litrů	litr	NOUN	_	Case=Gen	5	nsubj	_	_
          15	nafty	nafta	NOUN	_	Case=Gen	14	nmod	_	SpaceAfter=No
          16	.	.	PUNCT	_	_	5	punct	_	_
