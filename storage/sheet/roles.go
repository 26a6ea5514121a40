package sheet

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"zhupi/scoring"
)

// Role is what a column holds.
type Role int

// The roles. A sheet with a QuestionName column has one row an answer; any
// other has one row a student.
const (
	Ignored Role = iota
	ID
	Email
	Name
	FamilyName
	GivenName
	Class
	Time
	Remark // where 缺考 may be written for the whole row
	QuestionName
	Answer
	Mark
	Rater
)

// Roles are those that a teacher may choose for a column of answers.
var Roles = []Role{Ignored, ID, Email, Name, FamilyName, GivenName, Class, Time, Remark, QuestionName, Answer}

var roleLabels = [...]scoring.Message{
	Ignored:      scoring.Say("Not used", "不使用"),
	ID:           scoring.Say("Student ID", "学号"),
	Email:        scoring.Say("E-mail", "邮箱"),
	Name:         scoring.Say("Name", "姓名"),
	FamilyName:   scoring.Say("Family name", "姓"),
	GivenName:    scoring.Say("Given name", "名"),
	Class:        scoring.Say("Class", "班级"),
	Time:         scoring.Say("Time submitted", "提交时间"),
	Remark:       scoring.Say("Remark", "备注"),
	QuestionName: scoring.Say("Question number", "题号"),
	Answer:       scoring.Say("Answer", "作答"),
	Mark:         scoring.Say("Mark", "得分"),
	Rater:        scoring.Say("Rater's mark", "评卷人给分"),
}

// Label names the role for a teacher.
func (r Role) Label() scoring.Message { return roleLabels[r] }

func (r Role) namesStudent() bool { return ID <= r && r <= GivenName }

// headings lists the headers of each role. Where two columns claim one role,
// the earlier spelling wins: Canvas has both an id of its own and the school's.
var headings = []struct {
	role      Role
	spellings string
}{
	{ID, "学号|學號|学生学号|学号/工号|学工号|学生编号|学生号|学生ID|student id|student number|student no|student num|student id number|student code|" +
		"sis id|sis user id|id number|sid|matriculation number|registration number|admission number|pupil id|learner id|" +
		"考号|考號|准考证号|准考證號|准考证|考生号|考生编号|考试号|考籍号|candidate number|candidate no|candidate id|exam number|" +
		"学籍号|學籍號|学籍号码|全国学籍号|学籍辅号|座号|座號|座位号|班内学号|seat|seat number|seat no|roll number|roll no|" +
		"student|学生|學生|考生|pupil|candidate|learner|身份证号|身份证号码|身份证|username|sis login id|账号|工号|user id|id|编号"},
	{Email, "email|email address|student email|school email|mail|邮箱|电子邮箱|电子邮件|电子邮件地址|邮箱地址|郵箱|電子郵件|電子郵件地址"},
	{Name, "姓名|学生姓名|學生姓名|考生姓名|真实姓名|student name|full name|pupil name|candidate name|name|name2|名字|名称"},
	{FamilyName, "last name|surname|family name|姓|姓氏"},
	{GivenName, "first name|given name|forename|名"},
	{Class, "班级|班級|班级名称|所在班级|行政班|行政班级|班别|班|班号|教学班|class|class name|section|homeroom|form|tutor group|group|groups|period"},
	{Time, "提交答卷时间|提交时间|提交時間|交卷时间|完成时间|完成時間|结束答题时间|结束时间|完成于|已完成|填写时间|答题时间|作答时间|时间戳记|時間戳記|时间戳|" +
		"completion time|completed|submitted|submitted at|submitted on|submission time|submission date|time submitted|date submitted|" +
		"submit time|timestamp|end time|finish time|时间|time|date|日期"},
	{Remark, "缺考|是否缺考|缺考标记|考试状态|出勤|attendance|absent|备注|備註|remark|remarks|note|notes|状态|status|state"},
	{QuestionName, "题号|題號|题目编号|题目序号|试题编号|小题号|question number|question no|question id|question name|qid|qno|question|q|题目|題目|试题|问题|题|item"},
	{Answer, "作答内容|作答內容|学生作答|学生答案|學生答案|考生答案|考生作答|学生回答|作答|答题内容|回答|回答内容|答案|答案内容|解答|" +
		"student answer|student response|answer|answers|answer text|response|responses|response text|essay|作文|作文内容|text|内容"},
	{Mark, "mark|marks|score|得分|分数|分數|评分|評分|给分|教师评分|老师评分|人工评分|teacher mark|teacher's mark|teacher score|成绩|成績|grade|points"},
	{Rater, "rater 1|rater 2|rater 3|marker 1|marker 2|一评|二评|三评|评分1|评分2"},
	{Ignored, "序号|序號|no|number|index|row|split|kind|所用时间|用时|答题时长|来源|来源详情|来自IP|ip|ip地址|提交者|提交人|填写人|昵称|微信昵称|开始时间|开始于|开始答题时间|" +
		"总分|总得分|总成绩|满分|分值|排名|名次|性别|年龄|年级|学校|院系|学院|专业|手机|手机号|手机号码|电话|联系电话|联系方式|评语|批注|反馈|题型|正确答案|参考答案|标准答案|" +
		"start time|started|started on|duration|time taken|last modified time|total|total score|total points|max|quiz feedback|feedback|comment|comments|" +
		"grade posted time|section id|section sis id|attempt|n correct|n incorrect|institution|department|school|gender|sex|age|year|phone|phone number|" +
		"reference|correct answer|right answer|prompt|type"},
}

// heading is a header that Zhupi knows. The lower rank wins its role.
type heading struct {
	role Role
	rank int
}

var knownHeadings = func() map[string]heading {
	known := map[string]heading{}
	for _, h := range headings {
		for spelling := range strings.SplitSeq(h.spellings, "|") {
			known[letters(spelling)] = heading{h.role, len(known)}
		}
	}
	return known
}()

var (
	// A form wraps a field's name in numbering, courtesy and hints: 1、请输入您的姓名（必填）：
	numbering = regexp.MustCompile(`^\s*(?:[Qq]?\d+\s*[、.:)_]|\(\d+\))\s*`)
	courtesy  = regexp.MustCompile(`^(?:请问|请)?(?:输入|填写|选择|写下)?(?:[你您]的?|本人)?(.+?)(?:是什么|是多少|是)?$|^$`)
	askedFor  = regexp.MustCompile(`^(?:please)?(?:enter|type|write|select|choose|whatis|whats)?(?:your)?`)
	hint      = regexp.MustCompile(`\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】`)
	outOf     = regexp.MustCompile(`/\s*\d+([.,]\d+)?$`)
)

// recognise finds the role that a header names.
func recognise(header string) (heading, bool) {
	const longest = 200
	if len(header) > longest {
		return heading{}, false
	}
	if h, ok := knownHeadings[letters(header)]; ok {
		return h, true
	}
	bare := numbering.ReplaceAllString(norm.NFKC.String(header), "")
	bare = letters(outOf.ReplaceAllString(hint.ReplaceAllString(bare, ""), ""))
	for _, word := range []string{bare, courtesy.ReplaceAllString(bare, "$1"), askedFor.ReplaceAllString(bare, "")} {
		if h, ok := knownHeadings[word]; ok {
			return h, true
		}
	}
	return recogniseBilingual(bare, knownHeadings)
}

// recogniseBilingual reads a header such as "学号 Student ID".
func recogniseBilingual[T any](header string, known map[string]T) (T, bool) {
	var chinese, english strings.Builder
	for _, r := range header {
		if r < 0x80 {
			english.WriteRune(r)
		} else {
			chinese.WriteRune(r)
		}
	}
	meaning, inChinese := known[chinese.String()]
	_, inEnglish := known[english.String()]
	return meaning, inChinese && inEnglish
}

var (
	// Beside an answer, platforms put its score, feedback, wording and right answer.
	scoreHeader = regexp.MustCompile(`(?i)\[(score|得分|分数)\]$|^(points|分数|得分|点数)\s*-\s|[\s_(-](score|points|marks?|grade)\)?$|.(得分|分数|评分|成绩)\)?$|^q\.\s*\d+\s*/\s*\d`)
	asideHeader = regexp.MustCompile(`(?i)\[(feedback|反馈)\]$|^(feedback|反馈)\s*-\s|[\s_(-](feedback|comments?)\)?$|.(评语|批注|反馈|用时|是否正确|正确答案|参考答案|标准答案|满分)\)?$|^(right answer|正确答案)\s*\d+$`)
	// Canvas heads an answer "88311: prompt", and its score with what it is worth.
	canvasHeader = regexp.MustCompile(`^\d{3,}:\s`)
	// Moodle heads an answer "Response 1", and may head its wording "Question 1".
	moodleResponse = regexp.MustCompile(`(?i)^(?:response|作答|回答|答案)\s*(\d+)$`)
	moodleWording  = regexp.MustCompile(`(?i)^(?:question|试题|题目|问题)\s*(\d+)$`)
)
