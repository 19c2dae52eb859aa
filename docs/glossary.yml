# Other names for the site's words, as `the site's word: other name; other name`.
# Search reads each name as the word, in every passage. See contributing/search.md.

# The site
formula sheet: cheat sheet; cheatsheet; crib sheet; all formulas; formula collection; Formelsammlung; Formelblatt; Spickzettel
exam guide: Klausur; Prüfung; Klausurvorbereitung; exam preparation; study plan; revision plan; Lernplan
exam: Klausur; Prüfung; klausurrelevant; prüfungsrelevant
mock exam: practice exam; practice test; past exam; old exam; sample exam; Probeklausur; Altklausur; Übungsklausur; timed exam; timed test; exam simulation; trial exam
summary: Zusammenfassung; Überblick; overview; recap; takeaways; key points
proof: Beweis; beweisen; Herleitung; herleiten; derivation; derive; prove
theorem: Satz; thm
task: Aufgabe; Aufgaben; Übungsaufgaben; exercise; problem
practice: Übung; Übungen; üben; practise
sheet: Übungsblatt; Blatt; homework
solution: Lösung; Lösungen; Musterlösung
solve your own task: calculator; Rechner; solver; eigene Aufgabe
card: flashcard; flash card; Karteikarte; Karteikarten
review: Wiederholung; wiederholen; spaced repetition
progress: Fortschritt
notation: Schreibweise; conventions
symbols: Symbolverzeichnis; Zeichen
concepts: glossary; Glossar; Begriffe; vocabulary
references: Literatur; Quellen; bibliography
book: Buch; Bücher; textbook; Lehrbuch
slide: Folie; Folien
lecture: slides; lecturer; professor; Vorlesung; Skript
course: lecture; Kurs; slides
offline: without internet; no internet; without network; wifi; ohne Internet
print: drucken; pdf
export: backup; transfer; sync
example: Beispiel; Beispiele
formula: Formel; Formeln; equation
recipe: steps; procedure; Vorgehen; Rezept; Kochrezept; Anleitung; Schema; Vorgehensweise; algorithm; step by step
points: Punkte; marks
trap: pitfall; common mistake; Falle; typical mistake; typische Fehler; Stolperfalle
proposition: prop
exercise: ex; Aufgabe; Übungsaufgabe
solve: lösen
own: eigene; eigenen; eigenes
explorer: interactive; simulation; playground; applet; demo; interaktiv
slider: Regler; Schieberegler
question: quiz; Frage; Fragen
mathematics: math; maths; Mathe; Mathematik; prerequisites; Vorkenntnisse; Voraussetzungen
day: Tag; Tage; Tagen
hour: Stunde

# Symbols
prior: π; π0; π1; P(y); a priori; class proportion; class frequency; Prävalenz
regression function: η; η(x); P(Y=1|X=x); P(Y=1|x)
Bayes risk: R*; L*; inf R(f); BER; noise floor; lowest error; lowest achievable error; unavoidable error; Restfehler
Bayes classifier: f*; h*; g*; best classifier; best predictor; best rule; best decision rule; optimal predictor; Bayes-Klassifizierer
true risk: R(f); EPE; test error; expected cost; average loss
risk of a threshold: R(t); R_t
conditional risk: R(y|x); R(α|x)
loss: ℓ; ℓ(x, y, y'); ℓ(x, y, f(x)); penalty; utility; cost
margin: y f(x); yf; yf(x)
likelihood: p(x|y)
conditional mean: E(Y|X); conditional expectation; bedingter Mittelwert
conditional expectation: bedingter Erwartungswert; bedingte Erwartung
conditional probability: P(A|B); bedingte Wahrscheinlichkeit
hat: Dach; circumflex; caret
circle: Kringel; Kreis; ring
star: Stern; Sternchen; asterisk
indicator: Indikator; Indikatorfunktion; Iverson bracket
symbol: letter; Buchstabe

# The subject
Bayes: Bayesian; Bayessche; Bayesscher; Bayessches
Bayes predictor: minimiser; optimal score; best score
unequal variances: different variances; different sigma; different standard deviations; different widths; two boundaries; two thresholds
equal variances: same variance; same sigma; same standard deviation; shared variance
posterior: a posteriori; aposteriori; A-posteriori-Wahrscheinlichkeit
evidence: marginal likelihood; normalising constant; normaliser; denominator; Evidenz; Nenner
false alarm: false positive; type I error; type 1 error; alpha error; Fehlalarm; falsch positiv; Fehler 1. Art; Fehler erster Art; Fehler 1. und 2. Art; Fehler erster und zweiter Art; FP
miss: false negative; type II error; type 2 error; beta error; falsch negativ; Fehler 2. Art; Fehler zweiter Art; FN; missed detection
false alarm rate: FPR; specificity; Spezifität
miss rate: FNR
hit rate: TPR; true positive rate; sensitivity; recall; Sensitivität; Trefferquote
0-1 loss: misclassification loss; indicator loss; symmetrical loss; 01 loss; 0/1 loss; Null-Eins-Verlust; 0-1-Verlust
cost-sensitive: asymmetric loss; asymmetric costs; unequal costs; weighted loss; misclassification costs; Fehlklassifikationskosten
loss matrix: cost matrix; Kostenmatrix; Verlustmatrix
maximum likelihood: ML; MLE; argmax p(x|y)
MAP: maximum a posteriori; argmax P(y|x); posterior mode; highest posterior; most probable class
prior rule: priors only; majority class; most frequent class; ZeroR; dummy classifier; a priori decision; häufigste Klasse; most common class; imbalanced classes; class imbalance
backward task: reverse problem; inverse problem; working backwards
hinge: SVM; support vector machine
exponential: AdaBoost; exp
logistic loss: log loss; cross-entropy; binomial deviance; softplus; Kreuzentropie
log odds: logit
squared loss: MSE; MMSE; squared error; square loss; quadratischer Fehler
absolute loss: L1 loss; mean absolute error; MAE
quantile: percentile; Quantil
tower property: iterated expectation; law of total expectation; Turmeigenschaft
calibration: consistent; consistency; kalibriert; Kalibrierung; Bartlett; Bartlett Jordan McAuliffe
inductive bias: no free lunch; Occam's razor; Ockham; hypothesis class; hypothesis space; Hypothesenraum
linear discriminant: LDA; linear discriminant analysis
quadratic discriminant: QDA; quadratic discriminant analysis
likelihood ratio: LRT; likelihood ratio test
area under the curve: AUC
decision boundary: decision region; dividing line; separating line; Entscheidungsregion; Entscheidungsregionen; Entscheidungsbereich; Trennlinie
weighted density: discriminant function; Diskriminanzfunktion
three classes: multiclass; K classes; more than two classes; several classes; multiple classes; mehrere Klassen; more than two categories; more than 2 classes; multicategory
several inputs: multivariate; feature vector; mehrdimensional
plane: 2D; bivariate; two dimensions; Ebene
reject: abstain; refuse; decline; doubt; ablehnen; zurückweisen; enthalten; abstention; rejection; not sure; unsure
Gaussian: normal; normal distribution; bell curve; Gauß; Normalverteilung; normalverteilt; Gaußverteilung; Glockenkurve
box: uniform; rectangle; rectangular; Gleichverteilung; gleichverteilt; Rechteck; Rechteckverteilung; flat
triangle: triangular; Dreieck; Dreiecksverteilung; Dreiecksdichte; tent
variance: sigma; spread; width; standard deviation; Varianz; Varianzen; Streuung; Standardabweichung; std; sd; var
distribution function: CDF; cumulative; Verteilungsfunktion
density: pdf; curve; Dichte; Dichten; Dichtefunktion
tie: equally likely; equally good; equally probable; draw; Gleichstand; unentschieden; gleich wahrscheinlich; 50 50; fifty fifty; equal posteriors; indifferent; break a tie
threshold: cutoff; cut-off; Schwelle; Schwellenwert; Schwellwert
boundary: border; threshold; Grenze; Grenzen
cross: intersect; intersection; meet; Schnittpunkt; schneiden
input: x; feature; observation; measurement; Merkmal; Merkmale; Eingabe; Beobachtung; Messung
label: output; target; class
class: label; category; Klasse; Klassen
truth: true label; true class; actual class; ground truth
classifier: predictor; Klassifikator; Klassifizierer
marginal: Randverteilung
index: subscript; indices; Indizes
AI: artificial intelligence; KI; künstliche Intelligenz
machine learning: maschinelles Lernen
noise: random; Rauschen
ill: sick; disease; krank
diagram: plot; graph; picture; figure; Diagramm; Skizze; Grafik
error: mistake; misclassification; Fehler; Fehlerrate; Fehlerwahrscheinlichkeit
mistake: error; wrong
cost: loss; expensive; price; Kosten; teuer; teurer
cross term: mixed term; Mischterm; Kreuzterm; gemischter Term
Bayes' theorem: Satz von Bayes; Bayes rule; Bayes formula
two classes: binary; two categories; dichotomy; binär
two boundaries: two solutions; two thresholds; disconnected; zwei Lösungen
quantile loss: newsvendor; newsboy
median: Zentralwert
pointwise: separately; each x; every x; each input; punktweise
plug-in: estimated posterior; Einsetzregel
region: partition; Bereich; Bereiche; Gebiet
overlap: Überlappung; überlappen; Überschneidung
line: straight line; linear; Gerade; Geraden; Geradengleichung
slope: Steigung; steep
peak: top; tip; apex; Spitze
jump: discontinuity; Sprung; Sprungstelle; unstetig
interval: Intervall
derivative: differentiate; gradient; Ableitung; ableiten
integrate: integral; integrieren
inequality: Ungleichung
equation: Gleichung
fraction: Bruch; Brüche
numerator: Zähler
denominator: Nenner
square root: sqrt; Wurzel
infimum: inf; greatest lower bound; untere Schranke
bound: Schranke; Abschätzung
measurable: messbar
covariance: Kovarianz; Kovarianzen
output: Ausgabe
score: Bewertung
data: Daten; sample; samples; Stichprobe
training: trainieren
male: man; men; Mann; Männer; männlich
female: woman; women; Frau; Frauen; weiblich
healthy: gesund
rain: weather; Regen; Wetter
calories: food; Kalorien

# Ordinary words
prediction: action; decision
predict: pick; choose; chosen; decide; classify; vorhersagen; Vorhersage; wählen; entscheiden; guess; say
find: calculate; compute; determine; work out; obtain; berechnen; berechnet; berechne; bestimmen; finden; ausrechnen
move: shift; verschieben; verschiebt; Verschiebung
flip: change; switch
change: ändern; ändert
larger: higher; bigger; greater; größer; höher
smaller: lower; less; kleiner
increase: grow; rise; raise; go up; larger; higher; bigger; steigt; erhöhen
decrease: fall; shrink; reduce; go down; smaller; lower; sinkt
largest: argmax; highest; biggest; maximum; größte; max; maximal
smallest: argmin; minimise; lowest; least; minimum; minimal; kleinste; kleinstmöglich; kleinstmögliches; optimum; min
minimise: minimieren; minimiert
best: optimal; beste; bester
equal: same; identical; gleich; gleiche; gleichen; gleicher
unequal: different; ungleich; ungleiche; verschiedene; unterschiedliche
many: several; multiple; mehrere
sum: add up; Summe
wrong: incorrect; falsch
halfway: middle; midpoint; centre; Mitte
cancel: vanish; disappear; compensate; offset; drop out; kürzen; aufheben; wegfallen
logarithm: log; ln; Logarithmus
next: after; later
device: phone; laptop; computer; tablet; Handy
not exact: imprecise; inaccurate; errata; ungenau; wrong; typo; erratum; sloppy
ignore: skip; drop; leave out; omit; weglassen
without: no; unknown; ohne
unique: eindeutig
backwards: reverse; inverse; rückwärts
assumption: assume; Annahme; Annahmen
independent: unabhängig; Unabhängigkeit
probability: chance; Wahrscheinlichkeit; Wahrscheinlichkeiten
probable: likely; wahrscheinlich
conditional: bedingt; bedingte; bedingter; bedingtes; bedingten
joint: gemeinsame
total: totale; totalen
expectation: expected value; Erwartungswert; Erwartung
expected: erwartet; erwarteter; erwartetes
mean: average; Mittelwert; Mittelwerte
distribution: Verteilung
decision: Entscheidung
rule: Regel
function: Funktion
risk: Risiko
excess risk: regret; Überschussrisiko; Exzessrisiko; suboptimality; gap to the Bayes risk
"true": wahr; wahre; wahres
empirical: empirisch; empirisches
weighted: gewichtet; gewichtete
ratio: Verhältnis; Quotient
area: Fläche
curve: Kurve; Kurven
table: matrix; Tabelle
sign: sgn; Vorzeichen
convex: konvex; konvexe
squared: quadratisch; quadratischer
logistic: logistisch; logistischer
discrete: diskret; diskrete
continuous: stetig; stetige
estimate: schätzen; Schätzung
decomposition: split; Zerlegung
deduction: deductive; Deduktion; deduktiv
learning: Lernen
history: timeline; Geschichte
approach: method; Ansatz; Ansätze
coin: Münze; Münzen
rats: Ratten
cancer: Krebs
height: Körpergröße; tall; Größe; Höhe
perceptron: Perzeptron
neural networks: neuronale Netze
two: zwei
three: drei
four: vier
never: nie; niemals
not: nicht
only: nur
read: ablesen; lesen
multiply: times; multiplizieren
divide: normalise; teilen; dividieren; normieren
compare: comparison; vergleichen; Vergleich
depend: abhängig; abhängen
left: links
right: rechts
direction: way; Richtung; wohin
wide: broad; breit; breiter
narrow: thin; schmal; schmaler
rare: selten; seltene
common: frequent; häufig; häufiger
certain: sure; confident; sicher
worse: schlechter
better: besser
infinite: infinity; unendlich
zero: null
pure: rein; reines
given: known; gegeben; bekannt
order: transposed; swapped; Reihenfolge; vertauscht
row: Zeile; Zeilen
column: Spalte; Spalten
weight: Gewicht; Gewichte
number: numeric; numerical; Zahl; Zahlen
step: Schritt; Schritte
easy: simple; einfach
always: immer
