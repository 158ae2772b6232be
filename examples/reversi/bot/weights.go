package bot

// A weight is in hundredths of a disc at the end of the game, for boards with 16,
// 40 and 64 discs. The weights, and the choice of shapes, are a least-squares fit to
// games that this evaluator played against itself.
type weight [3]int16

// featureWeights go with the counts in evaluate.
var featureWeights = [...]weight{
	{-175, -334, -111}, // having the move
	{-90, -11, 98},     // having the last move, if nobody passes
	{0, -6, 81},        // discs
	{-28, 88, 33},      // moves
	{122, 46, 41},      // moves that are not next to an empty corner
	{-81, -116, -133},  // discs next to an empty square
	{71, 62, 149},      // empty squares next to inner discs of the opponent
	{-28, -33, -209},   // those of them not next to an empty corner
	{175, 326, 524},    // moves into a hole of one square
	{239, 426, 248},    // corners that the mover can take
	{-139, -328, -156}, // corners that the opponent threatens to take
	{-94, -8, 32},      // discs on c2 and its like
	{56, 58, -80},      // on c3
}

// A shape is an edge from corner to corner, and on either side the square
// diagonally next to that corner. Its owner has x and the opponent o; - is empty
// and . is anything. Every shape that an edge matches, either way round, counts.
var shapes = []struct {
	picture string
	weight  weight
}{
	{". xxxxxxx- -", weight{1229, 371, 221}},
	{". xxxxx.x- x", weight{78, 454, 317}},
	{". xxxxx... .", weight{476, 363, 214}},
	{". xxxx.xxx .", weight{-645, -500, -186}},
	{". xxx...o- o", weight{-296, -338, -343}},
	{". xxx..... .", weight{247, 141, 97}},
	{". xx...... .", weight{629, 463, 65}},
	{". xox...x. .", weight{-1190, -906, -101}},
	{". xooooox. .", weight{-14, -1118, -437}},
	{". xoooooox .", weight{20, -689, -139}},
	{". xooo.o-. .", weight{848, 432, 258}},
	{". xoo..x.x .", weight{-12, -731, -119}},
	{". xo...-.. .", weight{695, 245, 170}},
	{". x.o....- -", weight{464, 157, 194}},
	{". x..o.x.. .", weight{-280, -281, -85}},
	{"o x...oo.- .", weight{-288, 168, 285}},
	{". x....... .", weight{636, 365, 91}},
	{"o x....... .", weight{345, -246, -111}},
	{"- x....... .", weight{277, 97, 111}},
	{"x x....... -", weight{589, 87, -45}},
	{"x x..---.- .", weight{-233, -91, 62}},
	{". x.-xx..- .", weight{337, 312, 362}},
	{"x x-x..x.. .", weight{-63, -247, -125}},
	{"o x-...... .", weight{507, 636, 250}},
	{". .xox.... .", weight{-802, -352, -238}},
	{"- .xo..... .", weight{-926, -293, -1}},
	{". ..x-x... .", weight{29, -61, 383}},
	{". ...x.... .", weight{-14, -30, -93}},
	{"- ...x-... .", weight{47, 23, 219}},
	{"- .-x.o-.. -", weight{76, 160, -204}},
	{". -xxxxxx- .", weight{1165, 635, 172}},
	{". -xxxxx-- o", weight{245, -316, 237}},
	{". -xxxxx-- .", weight{887, 613, 80}},
	{"- -xxx.--- -", weight{609, 318, 26}},
	{". -x...... .", weight{-676, -387, -30}},
	{"o -x....-. .", weight{773, 584, -45}},
	{"x -x-..... .", weight{-91, 165, 334}},
	{"x -.xxxx.- .", weight{-891, -376, -110}},
	{"- -..xx..- -", weight{262, 51, 7}},
	{"x -.....x. -", weight{-43, -330, -82}},
	{"x -....... -", weight{-918, -146, 46}},
	{". -.-x.... x", weight{-240, -105, -87}},
	{". -.-.x..- o", weight{333, 160, -7}},
	{". --xxxx-- .", weight{195, 107, 31}},
	{"x --x-...- .", weight{-419, -196, 71}},
	{"x --....x. .", weight{4, 256, 139}},
	{"o --....x. .", weight{-281, -195, -91}},
	{". ---x.--- -", weight{-154, -123, -38}},
}
