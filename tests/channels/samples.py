HOURS_QUESTION, HOURS_ANSWER = "图书馆几点开门？", "每天九点开门。\n周一闭馆。"
CONTACT = "服务台 0555-1234"
HOSTILE = "</script><img src=x onerror=x()>\"'"
