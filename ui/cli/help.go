package cli

import (
	"cmp"
	"context"
	"flag"

	"zhupi/scoring"
)

func (s *session) help(_ context.Context, args []string) error {
	_, err := s.parseCommand(args)
	return cmp.Or(err, flag.ErrHelp)
}

var usageText = scoring.Say(`Zhupi marks written exam answers, in Chinese and English, offline.

  zhupi [--db FILE] [--sample] [FILE...]
        open the window, on the sample exam or on some sheets

  zhupi grade ANSWERS... --key KEY        import, mark and export
  zhupi grade --sample                    the same, for the sample exam
        --marks FILE      marks that you have given: student, question, mark
        --db FILE         keep the exam here, and continue from it next time
        --out FILE        export; a workbook unless --format or --template says otherwise
        --format F        workbook, feedback, slips, review, moodle or canvas
        --template FILE   fill a copy of the school's own workbook
        --roster FILE     say who is missing or unknown
        --care C          quick, balanced or careful: how much goes to review
        --method M        auto, albert-cilin, combination, thought-tree or essay
        --json            print every answer as JSON

  zhupi eval ANSWERS --key KEY            measure against a sheet that is already marked
        --method M        one method, or all for a table of them side by side
        --first N         answers to take from each question (150)
        --read SHARE      share that the teacher has read (0.2)
        --json

  zhupi similarity [--words] FILE.tsv     one number for each line: text, tab, text
  zhupi setup [--from FOLDER]             fetch and verify the models, or take them from a folder
  zhupi doctor                            say what is in use, and what is wrong
  zhupi judge --judge URL                 list a language-model server's models, and test one
  zhupi tuning ANSWERS... --key KEY --marks FILE --out FOLDER
                                          export your marks as data to tune a language model

  --device cpu|gpu      where the encoder runs; with setup, gpu also fetches its runtime
  --checkpoint NAME     a folder or a Hugging Face model for albert-cilin
  --threshold C         the cosine for full marks under combination (0.9)
  --judge URL           a language model to advise the method, such as http://127.0.0.1:8080/v1
  --judge-model NAME    which of the server's models, if it has several
  --judge-seconds N     its time for each question (120)
  --send-answers-away   agree that answers go to a judge that is not on this computer
  --language en|zh      of messages and exports; the system's unless given
  --version
`, `朱批：离线批改中英文主观题。

  zhupi [--db 文件] [--sample] [文件...]
        打开窗口，可直接载入示例考试或表格

  zhupi grade 作答表... --key 答案表      导入、评分并导出
  zhupi grade --sample                    同上，使用示例考试
        --marks 文件      您已给出的分数：学号、题号、得分
        --db 文件         把考试保存在此文件中，下次接着批改
        --out 文件        导出；未指定 --format 或 --template 时为工作簿
        --format 格式     workbook、feedback、slips、review、moodle 或 canvas
        --template 文件   把分数填入学校模板的副本
        --roster 文件     核对名单，列出缺交和名单之外的学生
        --care 程度       quick、balanced 或 careful：决定多少答案需要复核
        --method 方法     auto、albert-cilin、combination、thought-tree 或 essay
        --json            以 JSON 输出每一份答案

  zhupi eval 作答表 --key 答案表          用已批改的表格检验评分效果
        --method 方法     一种方法；填 all 则并列比较全部方法
        --first 份数      每题取多少份答案（150）
        --read 比例       教师已批阅的比例（0.2）
        --json

  zhupi similarity [--words] 文件.tsv     每行两段文字，以制表符分隔，输出相似度
  zhupi setup [--from 文件夹]             下载并校验模型，或从文件夹安装
  zhupi doctor                            查看正在使用的组件及其问题
  zhupi judge --judge 地址                列出语言模型服务的模型，并加以测试
  zhupi tuning 作答表... --key 答案表 --marks 文件 --out 文件夹
                                          把您的批改导出为语言模型的微调数据

  --device cpu|gpu      编码模型的运行设备；与 setup 同用时，gpu 会一并安装所需运行库
  --checkpoint 名称     albert-cilin 使用的模型：文件夹或 Hugging Face 模型名
  --threshold C         combination 给满分所需的余弦值（0.9）
  --judge 地址          提供参考意见的语言模型，如 http://127.0.0.1:8080/v1
  --judge-model 名称    服务有多个模型时，指定其中一个
  --judge-seconds 秒数  语言模型在每道题上的用时上限（120）
  --send-answers-away   同意把答案发送给不在本机上的语言模型
  --language en|zh      提示和导出文件的语言，默认跟随系统
  --version
`)
