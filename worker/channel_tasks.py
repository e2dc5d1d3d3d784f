from apps.channels.wechat.replies import forget_old_messages
from worker.sweeper import every


@every(600)
def forget_wechat_messages() -> None:
    forget_old_messages()
