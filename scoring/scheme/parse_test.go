package scheme

import (
	"fmt"
	"strings"
	"testing"

	"zhupi/scoring"
)

func question(prompt, scheme string, most float64) scoring.Question {
	return scoring.Question{Prompt: prompt, Scheme: scheme, Scale: scoring.Scale{Max: scoring.MarkOf(most), Step: scoring.One / 2}}
}

// brief writes a rule on one line, apart from Print, so that the two cannot share a mistake.
func brief(rule Rule) string {
	var groups []string
	for _, g := range rule.Groups {
		var words []string
		add := func(is bool, format string, args ...any) {
			if is {
				words = append(words, fmt.Sprintf(format, args...))
			}
		}
		add(g.Part > 0, "(%d)", g.Part)
		add(g.Version > 0, "v%d", g.Version)
		add(g.Heading != "", "%s:", g.Heading)
		for _, p := range g.Points {
			add(true, "[%s]%s", strings.Join(append([]string{p.Text}, p.Also...), "|"), p.Worth)
			add(p.Exact, "exact")
			add(p.Gate, "gate")
			add(p.Unit, "unit")
			add(p.Range != nil, "%v", p.Range)
		}
		add(g.Any > 0, "any%d", g.Any)
		add(g.First > 0, "first%d", g.First)
		add(g.Cap > 0, "cap%s", g.Cap)
		add(g.Levels != nil, "%v", g.Levels)
		add(g.Ordered, "ordered")
		add(g.Rejected != nil, "not%v", g.Rejected)
		groups = append(groups, strings.Join(words, " "))
	}
	if rule.Open {
		groups = append(groups, "open")
	}
	return strings.Join(groups, " / ")
}

const twoBlanks = "酶的本质是____，它的作用是____。"

var forms = []struct {
	prompt, scheme string
	most           float64
	want           string
}{
	{"", "①甲地；②乙地；③丙地。（每点2分，答出任意两点即可）", 4, "[甲地]2 [乙地]2 [丙地]2 any2"},
	{"", "1、甲地 2、乙地 3、丙地\n每答对一点给2分，满分4分。", 4, "[甲地]2 [乙地]2 [丙地]2"},
	{"", "甲地；乙地；丙地（答出其中两点即可得4分）", 4, "[甲地]2 [乙地]2 [丙地]2 any2"},
	{"", "甲地；乙地；丙地。（任答两点得4分）", 4, "[甲地]2 [乙地]2 [丙地]2 any2"},
	{"", "甲地；乙地；丙地。（一点2分，两点4分）", 4, "[甲地]0 [乙地]0 [丙地]0 [{2 4} {1 2}]"},
	{"", "甲地；乙地；丙地。（答出一点给2分，最多4分）", 4, "[甲地]2 [乙地]2 [丙地]2"},
	{"", "甲地；乙地；丙地。（答对1点得1分，答对2点得3分，全对得4分）", 4, "[甲地]0 [乙地]0 [丙地]0 [{3 4} {2 3} {1 1}]"},
	{"", "甲地、乙地、丙地，每个1分，共3分", 3, "[甲地]1 [乙地]1 [丙地]1"},
	{"", "甲地 乙地 丙地（各1分）", 3, "[甲地]1 [乙地]1 [丙地]1"},
	{"", "甲地，乙地，丙地（每空半分，顺序可颠倒）", 1.5, "[甲地]0.5 [乙地]0.5 [丙地]0.5"},
	{"", "每点２分：\n（１）甲地\n（２）乙地", 4, "[甲地]2 [乙地]2"},
	{"", "地势平坦，土壤肥沃（2分），水源充足【1分】", 3, "[地势平坦，土壤肥沃]2 [水源充足]1"},
	{"", "地势平坦2分，水源充足1分", 3, "[地势平坦]2 [水源充足]1"},
	{"", "答出地势平坦得2分；答出“水源充足”给1分。", 3, "[地势平坦]2 [水源充足]1"},
	{"", "①（2分）地势平坦\n②（1分）水源充足", 3, "[地势平坦]2 [水源充足]1"},
	{"", "地势平坦……2分\n水源充足——1分", 3, "[地势平坦]2 [水源充足]1"},
	{"", "原因（2分）：甲地；乙地。措施（4分）：丙地；丁地；戊地（任答两点）", 6, "原因: [甲地]1 [乙地]1 / 措施: [丙地]2 [丁地]2 [戊地]2 any2"},
	{"", "优点：甲地；乙地\n缺点：丙地\n（每点2分）", 6, "优点: [甲地]2 [乙地]2 / 缺点: [丙地]2"},
	{"", "优点：甲地、乙地、丙地（每点1分，最多2分）；缺点：丁地、戊地（任答一点，2分）", 4, "优点: [甲地]1 [乙地]1 [丙地]1 cap2 / 缺点: [丁地]2 [戊地]2 any1"},
	{"（1）何地？（2）为何？", "（1）甲地（1分）（2）①乙地；②丙地（每点2分）", 5, "(1) [甲地]1 / (2) [乙地]2 [丙地]2"},
	{"", "(1)甲地；(2)乙地；(3)丙地（任答两点，每点1分）", 2, "[甲地]1 [乙地]1 [丙地]1 any2"},
	{twoBlanks, "蛋白质（或RNA）；催化（每空1分，错别字不给分）", 2, "[蛋白质|RNA]1 exact [催化]1 exact ordered"},
	{twoBlanks, "①蛋白质 ②催化", 2, "(1) [蛋白质]1 / (2) [催化]1"},
	{twoBlanks, "(1).蛋白质(2).催化、加速（答对一个即可）", 2, "(1) [蛋白质]1 / (2) [催化]1 [加速]1 any1"},
	{"三原色是__、__和__。", "红、绿、蓝", 3, "[红]1 [绿]1 [蓝]1"},
	{"", "细胞呼吸（或呼吸作用）增强（2分）", 2, "[细胞呼吸增强|呼吸作用增强]2"},
	{"", "升华（2分，答“汽化”不给分）", 2, "[升华]2 not[汽化]"},
	{"", "升华（2分）。写成汽化或蒸发不得分。", 2, "[升华]2 not[汽化 蒸发]"},
	{"", "氯化钠（写NaCl也可）（1分）", 1, "[氯化钠|NaCl]1"},
	{"", "不正确（1分）；惯性只与质量有关（2分）。若判断错误，本题不得分。", 3, "[不正确]1 gate [惯性只与质量有关]2"},
	{"", "判断：错误（1分）\n理由：甲地（1分）；乙地（1分）\n（判断错误则理由不给分）", 3, "判断: [错误]1 gate / 理由: [甲地]1 [乙地]1"},
	{"", "甲地、乙地、丙地（每个1分，多答的按前两个给分）", 2, "[甲地]1 [乙地]1 [丙地]1 first2"},
	{"", "2.7 g/cm³（2.6～2.8均可，2分；不写单位扣1分）", 2, "[2.7 g/cm³]1 &{2.6 2.8} [g/cm³]1 unit"},
	{"", "340 m/s（允许误差±5，数值2分，单位1分）", 3, "[340 m/s]2 &{335 345} [m/s]1 unit"},
	{"", "50 Ω（误差2%以内，无单位不给分）", 2, "[50 Ω]2 exact &{49 51}"},
	{"", "示例一：①甲地；②乙地。\n示例二：①丙地；②丁地。（言之有理即可）", 4, "v1 [甲地]2 [乙地]2 / v2 [丙地]2 [丁地]2 / open"},
	{"", "（1）答C给3分，答D给2分；答A、E不给分．\n（2）①甲地；②乙地", 9, "(1) [C]3 [D]2 not[A E] / (2) [甲地]2 [乙地]2"},
	{"", "①可以降低成本；②价格不可控；③部分地区分布不均", 3, "[可以降低成本]1 [价格不可控]1 [部分地区分布不均]1"},
	{"", "时间复杂度为O(1)；比例为3：1", 2, "[时间复杂度为O(1)]1 [比例为3：1]1"},
	{"", "Any two from:\n- coal / lignite\n- oil (accept petroleum)\n- gas\n[2]", 2, "[coal|lignite]1 [oil|petroleum]1 [gas]1 any2"},
	{"", "Any 2 of: coal, oil, gas (1 mark each)", 2, "[coal]1 [oil]1 [gas]1 any2"},
	{"", "One mark for each of the following, up to a maximum of 2 marks:\na) coal\nb) oil\nc) gas", 2, "[coal]1 [oil]1 [gas]1"},
	{"", "coal; oil; gas (1 mark each; mark first two answers only)", 2, "[coal]1 [oil]1 [gas]1 first2"},
	{"", "Particles move faster (1) so they collide more often (1).\nIgnore 'more energy'.", 2, "[Particles move faster]1 [they collide more often]1 not[more energy]"},
	{"", "particles move faster [1]\nmore collisions [2]\nReject: particles expand", 3, "[particles move faster]1 [more collisions]2 not[particles expand]"},
	{"", "Award 1 mark for stating that it melts. 2 marks for bonds break.", 3, "[it melts]1 [bonds break]2"},
	{"", "it melts - 1 mark\nbonds break: 2 marks", 3, "[it melts]1 [bonds break]2"},
	{"", "cool the body; allow gas exchange; reject waste", 3, "[cool the body]1 [allow gas exchange]1 [reject waste]1"},
	{"", "No (1 mark). Mass is conserved (2 marks). No marks if the judgement is wrong.", 3, "[No]1 gate [Mass is conserved]2"},
	{"", "12 V (accept 11.5-12.5; 2 marks; deduct 1 mark if the unit is missing or wrong)", 2, "[12 V]1 &{11.5 12.5} [V]1 unit"},
	{"", "9.8 N [2]; correct unit [1]", 3, "[9.8 N]2 [N]1 unit"},
	{"", "Award 1 mark per metal, up to 2: tin; lead; zinc", 2, "[tin]1 [lead]1 [zinc]1"},
	{"", "24 ± 0.5 (1) cm (1)", 2, "[24]1 &{23.5 24.5} [cm]1 unit"},
	{"", "atom (1, correct spelling only); ion (2)", 3, "[atom]1 exact [ion]2"},
	{"", "meiosis (1 mark, correct spelling only, not 'mitosis')", 1, "[meiosis]1 exact not[mitosis]"},
	{"Name (a) the gas and (b) the test.", "(a) oxygen (1)\n(b) relights a splint (1)", 2, "(1) [oxygen]1 / (2) [relights a splint]1"},
	{"", "Advantages: cheap; clean (1 mark each, max 1)\nDisadvantages: noisy; ugly (any one, 2 marks)", 3, "Advantages: [cheap]1 [clean]1 cap1 / Disadvantages: [noisy]2 [ugly]2 any1"},
	{"", "1. melt\n2. boil\n3. cool\nAll three: 2 marks; 1 or 2 correct: 1 mark", 2, "[melt]0 [boil]0 [cool]0 [{3 2} {1 1}]"},
	{"", "2 marks: both the cause and its effect\n1 mark: the cause alone", 2, "[both the cause and its effect]2 [the cause alone]1 any1"},
	{"Give two fuels.", "coal; oil; gas", 2, "[coal]1 [oil]1 [gas]1 any2"},
	{"", "①这一句话写得很长很长一直写到了页面的右边于是就被排版的程序从中间断\n开了；②第二点。", 2, "[这一句话写得很长很长一直写到了页面的右边于是就被排版的程序从中间断开了]1 [第二点]1"},
}

func TestForms(t *testing.T) {
	for _, form := range forms {
		reading := Parse(question(form.prompt, form.scheme, form.most))
		if got := brief(reading.Rule); got != form.want || len(reading.Unread) > 0 {
			t.Errorf("%q\n got %s %v\nwant %s", form.scheme, got, reading.Unread, form.want)
		}
	}
}

func TestSaysWhatItCannotRead(t *testing.T) {
	for scheme, words := range map[string]string{
		"甲地；乙地（每点1分，字迹潦草扣1分）":                                      "字迹潦草扣1分",
		"甲地（1分）；乙地（1分）。没有过程不给分。":                                   "没有过程不给分",
		"coal (1); oil (1). Deduct a mark for each contradiction.": "Deduct a mark",
	} {
		reading := Parse(question("", scheme, 2))
		if len(reading.Unread) != 1 || !strings.Contains(reading.Unread[0].Error(), words) || len(reading.Rule.Points()) != 2 {
			t.Errorf("%q: rule %s, unread %v", scheme, brief(reading.Rule), reading.Unread)
		}
	}
}

func TestSaysWhatItGuesses(t *testing.T) {
	if shared := Parse(question("", "甲地；乙地；丙地", 10)); !shared.SharedOut || len(shared.Guesses) != 1 || shared.Rule.most() != 10*scoring.One {
		t.Errorf("shared out: %s, %v", brief(shared.Rule), shared.Guesses)
	}
	if short := Parse(question("", "甲地（1分）；乙地（1分）", 3)); len(short.Guesses) != 1 {
		t.Errorf("marks short of the maximum: %v", short.Guesses)
	}
	if stated := Parse(question("", "甲地（1分）；乙地（2分）", 3)); len(stated.Messages()) != 0 {
		t.Errorf("nothing to say, yet: %v", stated.Messages())
	}
}

func TestRefusesWhatIsTooBig(t *testing.T) {
	for _, scheme := range []string{strings.Repeat("长", MaxLength+1), strings.Repeat("一点内容；", MaxPoints+1)} {
		if reading := Parse(question("", scheme, 2)); len(reading.Rule.Groups) > 0 || len(reading.Unread) == 0 {
			t.Errorf("read a scheme of %d bytes", len(scheme))
		}
	}
}

func TestForChoosesTheRule(t *testing.T) {
	for _, c := range []struct {
		scheme     string
		references []string
		want       string
		stated     bool
	}{
		{"甲地（2分）", []string{"乙地；丙地"}, "[甲地]2", true},
		{"", []string{"一句话", "乙地；丙地"}, "[乙地]1 [丙地]1", false},
		{"每点1分，任答两点", []string{"甲地；乙地；丙地"}, "[甲地]1 [乙地]1 [丙地]1 any2", true},
		{"", []string{"因为硬度大，所以能切割"}, "[硬度大]1 [能切割]1", false},
		{"", nil, "", false},
	} {
		q := question("", c.scheme, 2)
		q.References = c.references
		if reading := For(q); brief(reading.Rule) != c.want || reading.Stated != c.stated {
			t.Errorf("%q %q: %s, stated %v", c.scheme, c.references, brief(reading.Rule), reading.Stated)
		}
	}
}
