"""A small invented graph."""

from wenqu.graph.triple import Triple

ROWS = """
林望海 籍贯 石桥镇
林望海 职业 企业家
林望海 出生年份 1902年
林望海 别名 橡胶伯
许念慈 籍贯 石桥镇
许念慈 职业 医生
周定邦 籍贯 白沙镇
周定邦 职业 医生
南溟大学 创办人 林望海
南溟大学 成立时间 1931年
南溟大学 校训 自强务本
南溟大学 知名校友 许念慈、周定邦
海棠华侨博物馆 开放时间 每天九点至十七点
石桥镇 人口 4.2万
石桥镇 特产 荔枝
李明（作家） 出生地 海棠市
李明（演员） 出生地 珊瑚港
"""
FACTS = [
    Triple(*line.split(), number, "facts.csv")
    for number, line in enumerate(ROWS.strip().splitlines(), 1)
]
CSV = "主语,关系,宾语\n" + "".join(f"{t.subject},{t.relation},{t.object}\n" for t in FACTS)


def rows(triples):
    return [(triple.subject, triple.relation, triple.object) for triple in triples]
