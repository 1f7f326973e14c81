version: 1
language: es
cues:
  copula: ser, trabajar, ejercer, dimitir, cesar, destituir
  becoming: nombrar, elegir, designar
  negation: no, nunca, jamás, ni, tampoco, ninguno, ningún, sin, negar, desmentir
  hedge: poder, deber, supuesto, supuestamente, presunto, presuntamente, posible, posiblemente, quizá, quizás,
    probablemente, creer, sospechar, parecer, acusar, preguntar
  condition: si
  plan: querer, planear, prever, pretender, ir, futuro, próximo, electo
  former: ex, antiguo, anterior, entonces, antes, anteriormente, hasta, fallecido, ya no, dimitir, cesar, destituir, dejar
  idiom: no solo, no sólo
  current: actual, actualmente
  duration: desde, todavía
  time: tras, cuando
  report: decir, afirmar, explicar, confirmar, anunciar, informar, señalar, indicar, saber
  fulfilment: seguir, empezar, comenzar
words:
  boss: consejero delegado, consejera delegada, director ejecutivo, directora ejecutiva, director general,
    directora general, ceo
  job: kind=position, $boss, portavoz, presidente, presidenta, vicepresidente, vicepresidenta, director, directora, jefe,
    jefa, gerente, responsable, secretario, secretaria, consejero, consejera, analista, economista, profesor, profesora,
    catedrático, catedrática, investigador, investigadora, ingeniero, ingeniera, empleado, empleada, entrenador,
    entrenadora, redactor, redactora, directivo, directiva
  outsider: fundador, fundadora, cofundador, cofundadora, propietario, propietaria, candidato, candidata, miembro
  seat: sede
rules:
  - name: trabaja-en
    fact: ?person om:worksFor ?employer
    tree:
      - trabajar [subject ?person] [en|para ?employer]
      - trabajar [subject ?person] [como _ [en|para|de|del ?employer]]
      - dirigir|presidir [subject ?person] [object ?employer]
    can_end: yes
    examples:
      - María Torres trabaja para Telefónica. => Torres | Telefónica
      - María Torres no trabaja para Telefónica. => Torres | Telefónica (negated)
      - María Torres trabajó para Telefónica. => Torres | Telefónica (former)

  - name: cargo-en
    fact: ?person om:worksFor ?employer
    tree: $job&!$outsider [is ?person] [de|del|en ?employer:Organization&!PoliticalParty]
    sequence:
      - ?person:Person&form=name "," [pos=DET]? [pos=ADJ]? $job&!$outsider [pos=ADJ]? de|del|en [pos=DET]? ?employer:Organization&!PoliticalParty
      - $job&!$outsider [pos=ADJ]? de|del [pos=DET]? ?employer:Organization&!PoliticalParty "," ?person:Person&form=name
    can_end: yes
    examples:
      - Luis Ortega, portavoz de Telefónica, no quiso hacer comentarios. => Ortega | Telefónica
      - El antiguo presidente de Telefónica, Luis Ortega, guardó silencio. => Ortega | Telefónica (former)

  - name: consejero-delegado-de
    fact: ?person om:chiefExecutiveOf ?employer
    tree:
      - $boss [is ?person] [de|del ?employer]
      - consejero|consejera|director|directora [modifier delegado|delegada|ejecutivo|ejecutiva] [is ?person] [de|del ?employer]
    sequence:
      - ?person:Person&form=name "," [pos=DET]? $boss de|del [pos=DET]? ?employer
      - $boss de|del [pos=DET]? ?employer "," ?person:Person&form=name
    can_end: yes
    examples: María Torres es la consejera delegada de Telefónica. => Torres | Telefónica

  - name: sede-en
    fact: ?organization om:headquarteredIn ?place
    tree:
      - tener [subject ?organization] [object $seat] [en ?place]
      - tener [subject ?organization] [object $seat [en ?place]]
      - estar|encontrar|ubicar [subject $seat [de|del ?organization]] [en ?place]
      - ?place [subject $seat [de|del ?organization]]
      - _ [is ?organization] [con $seat [en ?place]]
    sequence: ?organization [","]? con $seat [pos=ADJ]? en ?place
    can_end: yes
    examples:
      - Telefónica tiene su sede en Madrid. => Telefónica | Madrid
      - Telefónica, con sede en Madrid, vende teléfonos. => Telefónica | Madrid
