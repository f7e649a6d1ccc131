from foldline.history.splitting import other_language as other_language
