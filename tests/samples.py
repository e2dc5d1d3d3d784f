"""Invented documents, and plain questions that they answer."""

PASSWORD = "a long enough pass phrase"

LENDING_RULES = """\
# 青川市图书馆借阅规则

## 第一章 借书证

第一条 为了规范图书借阅，制定本规则。

第二条 办理借书证应当提交下列材料：

（一）本人身份证；

（二）近期照片一张。

## 第二章 借阅

第三条 图书的借阅期限为三十日。

第四条 读者遗失图书的，应当按照原价的三倍赔偿。
"""
LOAN_QUESTION, LOAN_ANSWER = "图书的借阅期限是多久？", "三十日"
UNANSWERABLE = "火星的直径是多少公里？"

PARKING_RULES = """\
# 青川市停车场管理办法

第一条 停车场的开放时间为每日七时至二十二时。

第二条 小型汽车的停车费为每小时五元。
"""
PARKING_QUESTION, PARKING_ANSWER = "小型汽车的停车费是多少？", "五元"
